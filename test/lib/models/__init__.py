"""The mathematics again, on Python's integers, sharing no code with the core or its generator."""
