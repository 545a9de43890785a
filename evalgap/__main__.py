from evalgap.cli import main

main()
