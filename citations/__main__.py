from citations.cli import citations_command

if __name__ == "__main__":
    citations_command()
