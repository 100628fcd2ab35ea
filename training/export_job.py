"""An export as it is asked for, from Python or from the command line."""

from collections.abc import Callable
from pathlib import Path

from quintain.agents.agent import TRAINED, AgentLike, contender, name_of
from quintain.agents.models.model import Model
from quintain.agents.policies.policy import ENTITIES, FLAT, NETWORKS, Policy
from quintain.agents.shipped import shipped_policy
from quintain.envs.files.errors import InputError
from quintain.envs.files.extras import require
from quintain.envs.files.names import checked_seed, plain_name
from quintain.envs.scenarios.scenario import Scenario

STRONGER = f" This is {TRAINED}:{FLAT}. For the stronger policy, which takes other inputs, export {TRAINED}:{ENTITIES}."


class ExportJob:
    def __init__(self, agent: AgentLike, scenario: Scenario, seed: int) -> None:
        """Checks every argument, so that a mistake shows before a folder is made."""
        require("train", ["onnx"], "Export")
        from quintain.training import exporting

        self.files = dict(zip(("model", "description", "samples"), exporting.EXPORT_FILES, strict=True))
        self.written = self.files.values()
        self._write: Callable[[Path], None]
        # Programs feed an export of `trained` with features, so it stays the flat one where a game has both.
        held_back = plain_name(name_of(agent)) == TRAINED and all(
            shipped_policy(scenario, network=each) for each in NETWORKS
        )
        player, seed = contender(f"{TRAINED}:{FLAT}" if held_back else agent, scenario), checked_seed(seed)
        if isinstance(player, Policy):
            self._write = lambda folder: exporting.export(player, scenario, folder, seed)
            self.caveat = exporting.caveat(exporting.kind_seen_by(player)) + STRONGER * held_back
        elif isinstance(player, Model):
            require("onnx", ["onnxruntime"], "Exporting a model")
            from quintain.training.model_exporting import ModelExport

            export = ModelExport(player, scenario, seed)
            self._write, self.caveat = export.write, export.caveat
        else:
            raise InputError(f"only a trained policy or a model can be exported, and {name_of(agent)} is neither")

    def write(self, folder: Path) -> dict[str, str]:
        """The paths of the files."""
        self._write(folder)
        return {what: str(folder / name) for what, name in self.files.items()}
