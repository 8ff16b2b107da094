from citations.cli.main import main

main()
