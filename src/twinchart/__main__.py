from twinchart.cli import main

main()
