from exonym.cli import main

main()
