from commentree_cli.main import main

main()
