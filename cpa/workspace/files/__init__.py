"""The files of a workspace, one kind to a module, and the way to change several as one."""
