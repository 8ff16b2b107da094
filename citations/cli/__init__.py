"""The commands: arguments, files and exit statuses.

Each entry point turns the garbage collector off before it imports anything. A run is short and makes next to no
garbage, and looking for it would take a tenth of the start-up and a third of a large report's time.
"""

import gc


def citations_command() -> None:
    gc.disable()
    from citations.cli.main import main

    main()


def prepare_citations() -> None:
    gc.disable()
    from citations.cli.prepare import main

    main()
