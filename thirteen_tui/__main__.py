from thirteen_tui.cli import main

raise SystemExit(main())
