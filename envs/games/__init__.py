"""The games that ship with Quintain. Each is written with `quintain.envs.authoring` alone."""
