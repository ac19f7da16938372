"""Field arithmetic as lists of instructions, each routine with its contract."""
