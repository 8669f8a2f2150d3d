version: 1
title: Resources with strings attached
summary: Revocable CPUs and shared volumes go only to frameworks that understand them.
story: >-
  An agent has 4 CPUs, 4 more that are revocable, and a shared volume. indexer, which declares no capability, has
  two ordinary tasks, two that read the volume, and four meant for the revocable CPUs.
question:
  text: How many of the eight tasks start?
  choices: [Two, Four, All eight]
  answer: 1
  because: The agent is offered, but its revocable CPUs and its shared volume are left out of the offer.
controls:
  - {name: revocable, label: Revocable resources, framework: indexer, capability: REVOCABLE_RESOURCES}
  - {name: shared, label: Shared volumes, framework: indexer, capability: SHARED_RESOURCES}
  - {name: gpu, label: GPU agents, framework: indexer, capability: GPU_RESOURCES}
goal:
  text: Start all eight tasks.
  checks:
    - {text: All 8 tasks run, at: 60, app: indexer, measure: running, at_least: 8}
hints:
  - Two kinds of resource are missing from the offers, and each has its own capability.
solution:
  set: {revocable: true, shared: true}
  text: A capability is a promise to cope. Tasks on revocable CPUs can be killed at any time, and a shared volume has other users.
charts: [states, sight, reasons]
resource: cpus
start:
  mesos:
    agents:
      - name: agent
        resources: {cpus: 4, mem: 16384, disk: 102400}
        revocable: {cpus: 4}
        volumes: [{name: corpus, role: search, disk: 51200, shared: true}]
    frameworks:
      - name: indexer
        roles: [search]
        requests:
          - {count: 2, resources: {cpus: 1, mem: 1024}, duration: 180}
          - {count: 2, resources: {cpus: 1, mem: 1024}, duration: 180, volume: corpus}
          - {count: 4, resources: {cpus: 1, mem: 1024}, duration: 180, revocable: [cpus]}
