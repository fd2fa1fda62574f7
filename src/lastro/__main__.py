from lastro.cli.app import main

main()
