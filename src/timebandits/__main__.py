from timebandits.cli import main
from timebandits.errors import PROGRAM

if __name__ == "__main__":
    main(prog_name=PROGRAM)
