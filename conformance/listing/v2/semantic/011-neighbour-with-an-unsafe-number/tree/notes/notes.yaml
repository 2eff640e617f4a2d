a: .inf
