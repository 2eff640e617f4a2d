kind: COMPONENT
size: .nan
