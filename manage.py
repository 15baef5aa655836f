#!/usr/bin/env python
from scorepad.command import main

if __name__ == "__main__":
    main(default="help")
