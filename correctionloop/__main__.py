from correctionloop.cli import main

main()
