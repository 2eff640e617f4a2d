kind: component
