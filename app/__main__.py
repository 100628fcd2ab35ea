from quintain.cli import main

main()
