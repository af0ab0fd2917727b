"""`python -m cpa`, which is the same as `cpa`."""

from cpa.cli import main

if __name__ == "__main__":
    main()
