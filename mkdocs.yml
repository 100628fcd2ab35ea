site_name: Quintain
site_dir: build/manual
use_directory_urls: false  # so that it can be read from disk
exclude_docs: |
  *.py
  __pycache__
hooks: [docs/hooks.py]
validation: { omitted_files: warn, absolute_links: warn, unrecognized_links: warn, anchors: warn }
theme:
  name: material
  font: false
  features: [navigation.tabs, navigation.sections, navigation.footer, content.code.copy]
  palette:
    - { media: "(prefers-color-scheme: light)", scheme: default, primary: brown }
    - { media: "(prefers-color-scheme: dark)", scheme: slate, primary: brown }
markdown_extensions: [pymdownx.highlight, pymdownx.superfences, { toc: { permalink: true } }]
plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          paths: [build/typed]
          options:
            show_root_heading: true
            show_source: false
            filters: ["!^_"]
            show_bases: false
            separate_signature: true
            show_signature_annotations: true
            line_length: 100
            members_order: source
            heading_level: 3

nav:
  - Start: index.md
  - Designers and game masters:
      - Tutorials:
          - Find what breaks a game: first-audit.md
          - Try a new class feature: wicceblade.md
          - Write your own game: tutorial.md
      - How to:
          - Build a fight in the browser: editor.md
          - Import a map: importing.md
          - Learn how hard a fight is: forecasts.md
          - Get an action's odds: odds.md
          - Play against the bots: playing.md
          - Send a fight to playtesters: site.md
          - Read and share a report: reports.md
          - Fix what the audit finds: fixing.md
      - Reference:
          - Scenarios and house rules: scenarios.md
          - Agents and tactics: tactics.md
          - The audit: audit.md
          - How far to trust the audit: calibration.md
  - Researchers:
      - Tutorial:
          - Train and score an agent: first-agent.md
      - How to:
          - Run the benchmark: benchmark.md
          - Record a dataset: datasets.md
          - Use your own model: models.md
          - Train with our trainer: training.md
          - Search, solve and rate: strength.md
      - Reference:
          - Environments: environments.md
          - The entities observation: entities.md
          - Performance: performance.md
  - Frontend developers:
      - Tutorial:
          - An opponent for your game: frontends.md
      - How to:
          - Use the server: serving.md
          - Play fights in Python: fights.md
  - Games:
      - Trinakum:
          - Rules: trinakum.md
          - Homebrew: homebrew.md
          - What breaks: findings/trinakum.md
      - Northern Realm:
          - Rules: northern-realm.md
          - What breaks: findings/northern-realm.md
      - Triumvene:
          - Rules: triumvene.md
          - What breaks: findings/triumvene.md
      - Steam Thieves:
          - Rules: steam-thieves.md
          - What breaks: findings/steam-thieves.md
      - Fifth edition:
          - Rules: fifth-edition.md
          - Creatures: fifth-edition-creatures.md
          - Homebrew: fifth-edition-homebrew.md
          - What breaks: findings/fifth-edition.md
          - The XP budget: xp-budget.md
      - A game of your own:
          - Writing a game: authoring.md
          - The kit: kit.md
          - Gear, builds and bots: content.md
          - Battle maps: battle-maps.md
  - Reference:
      - Glossary: glossary.md
      - Commands: commands.md
      - Python functions: api.md
      - Names for writing a game: api-authoring.md
      - Upgrading: upgrading.md
      - Architecture: architecture.md
      - Development: development.md
