from quintain.envs.authoring import rule


@rule
def haul(total):
    return total * 1
