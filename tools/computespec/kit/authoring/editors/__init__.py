"""Setting up a project so that an editor checks its documents as they are typed."""
