"""Writes constants, tables and kernels during the build. __main__.py has the command line."""
