description: Write one feature's requirements, design and tasks in .agent-os/specs/DATE-name/
phase_folders: []
phases:
  - name: Requirements
    standards: product mission and roadmap
    instructions: |
      Ask the user about whatever is unclear in the feature. Choose a short name for it, in lower case with dashes.
      Write .agent-os/specs/${date}-NAME/spec.md with the sections Overview, User Stories, Scope, Out of Scope and Deliverables.
      Each deliverable is something that a person can try.
    evidence:
      spec_name: {type: string, max: 60, matches: "[a-z0-9]*", description: "NAME, without the date"}
    checks:
      - file: ".agent-os/specs/${date}-${evidence.spec_name}/spec.md"
        headings: [Overview, User Stories, Scope, Out of Scope, Deliverable]

  - name: Design
    standards: architecture, API and database design
    instructions: |
      Write .agent-os/specs/${date}-${evidence.spec_name}/design.md with the sections Approach and Tests.
      Name what changes in the code, the data and the interfaces, and give the reason for any new dependency.
    checks:
      - file: ".agent-os/specs/${date}-${evidence.spec_name}/design.md"
        headings: [Approach, Tests]

  - name: Tasks
    standards: breaking work into small changes
    instructions: |
      Write .agent-os/specs/${date}-${evidence.spec_name}/tasks.md, with headings such as "## Phase 1: Name" and a "- [ ]" item
      for each task. Each phase starts with its tests, and leaves the project working.
      Show the user the spec. Afterwards, the workflow execute_tasks on its folder carries it out.
    checks:
      - {file: ".agent-os/specs/${date}-${evidence.spec_name}/tasks.md", task_list: true}
      - approval: Is the spec ${evidence.spec_name} what you want built?
