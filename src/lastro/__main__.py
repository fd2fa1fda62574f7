from lastro.cli.app import main

if __name__ == "__main__":  # A worker process may import this module.
    main()
