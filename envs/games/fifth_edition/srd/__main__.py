"""python -m quintain.envs.games.fifth_edition.srd FOLDER"""

import argparse
from pathlib import Path

from quintain.envs.authoring import InputError
from quintain.envs.games.fifth_edition.srd.writing import write_tables
from quintain.envs.games.fifth_edition.stock import TABLES

parser = argparse.ArgumentParser(description="Rebuild fifth edition's tables of creatures, weapons and armor.")
parser.add_argument("folder", type=Path, help="Holds Open5e's Creature.json and the other files of the SRD 5.1.")
parser.add_argument("--out", type=Path, default=TABLES, help="Where to write. By default, over the game's own.")
arguments = parser.parse_args()
try:
    print(write_tables(arguments.folder, arguments.out))
except InputError as error:
    parser.exit(2, f"Error: {error}\n")
