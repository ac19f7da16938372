"""Proves the field kernels from their machine code. docs/proofs.md says what that shows."""
