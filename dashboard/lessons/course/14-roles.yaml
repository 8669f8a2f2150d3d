version: 1
title: Several roles, refined reservations
summary: One capability decides whether a framework gets in, and another what it sees.
story: >-
  marathon subscribes with two roles, eng/web and ops, and has four tasks for each. One agent is unreserved. The
  other is reserved for eng, and refined to eng/web. Each holds four tasks. marathon declares no capability.
question:
  text: What does the master do?
  choices: [It offers both agents, It serves only the first role, It refuses the framework]
  answer: 3
  because: A framework that subscribes with several roles must declare MULTI_ROLE. Without it, it gets no offer at all.
controls:
  - {name: roles, label: Several roles, framework: marathon, capability: MULTI_ROLE}
  - {name: refinement, label: Refined reservations, framework: marathon, capability: RESERVATION_REFINEMENT}
  - {name: shared, label: Shared volumes, framework: marathon, capability: SHARED_RESOURCES}
goal:
  text: Run all eight tasks at once.
  checks:
    - {text: All 8 tasks run, at: 60, app: marathon, measure: running, at_least: 8}
hints:
  - Get the framework accepted first. Then see which reason is left.
  - A reservation that was refined for a child role needs a capability of its own.
solution:
  set: {roles: true, refinement: true}
  text: MULTI_ROLE lets it subscribe, and RESERVATION_REFINEMENT lets it see the agent that was set aside for it.
charts: [allocation, sight, reasons]
resource: cpus
start:
  mesos:
    agents:
      - name: reserved
        resources: {cpus: 4, mem: 8192}
        reservations: [{roles: [eng, eng/web], resources: {cpus: 4, mem: 8192}}]
      - {name: open, resources: {cpus: 4, mem: 8192}}
    frameworks:
      - name: marathon
        roles: [eng/web, ops]
        requests:
          - {count: 4, role: ops, resources: {cpus: 1, mem: 2048}, duration: 180}
          - {count: 4, role: eng/web, resources: {cpus: 1, mem: 2048}, duration: 180, delay: 10}
