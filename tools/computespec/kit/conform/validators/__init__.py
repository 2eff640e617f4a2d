"""The ways to reach a validator: in this process, by the adapter protocol, or as a command."""
