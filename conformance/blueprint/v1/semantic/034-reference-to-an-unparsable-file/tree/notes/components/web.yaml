kind: &name COMPONENT
