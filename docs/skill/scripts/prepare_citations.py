from citations.cli.prepare import main

main()
