kind: &a COMPONENT
