"""The driver of tools/benchmark: builds the programs, runs them and reports."""
