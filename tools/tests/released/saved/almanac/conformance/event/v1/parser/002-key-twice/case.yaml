name: first
name: second
