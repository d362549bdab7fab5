description: Write the mission, stack, roadmap and decisions in .agent-os/product/
phase_folders: []
phases:
  - name: Mission
    standards: product goals and users
    instructions: |
      Learn what the product is for, from the user and from any code that exists. Ask instead of inventing.
      Write .agent-os/product/mission.md with the sections Pitch, Users, Problem and Features.
    checks:
      - {file: .agent-os/product/mission.md, headings: [Pitch, Users, Problem, Features]}

  - name: Stack
    standards: tech stack
    instructions: |
      Write .agent-os/product/tech-stack.md: languages, frameworks, storage and hosting, with versions.
      Take them from the build files and the standards first. Then give the main ones as evidence.
    evidence:
      technologies: {type: list, description: Each as it stands in the file}
    checks:
      - {file: .agent-os/product/tech-stack.md, contains: "${evidence.technologies}"}

  - name: Roadmap
    standards: planning and priorities
    instructions: |
      Write .agent-os/product/roadmap.md, with headings such as "## Phase 1: Name" and a "- [ ]" item for each feature.
      Tick what exists already. Write .agent-os/product/decisions.md, with each choice that was made, its date and its reason.
      Then show the user all four files.
    checks:
      - {file: .agent-os/product/roadmap.md, task_list: true}
      - file: .agent-os/product/decisions.md
      - approval: Do the files in .agent-os/product/ describe the product?
