#!/usr/bin/env python
from forcebuilder.cli import main

if __name__ == "__main__":
    main()
