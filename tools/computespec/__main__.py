from computespec.cli.main import main

raise SystemExit(main())
