name: First
