"""An encounter as plain values: the format that files, working copies and the roster share."""
