"""One module for each family of groups. Its sources() returns the files that its units need."""
