from termcast.cli import main

raise SystemExit(main())
