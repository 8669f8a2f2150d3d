version: 1
title: Agents that are never offered
summary: GPU agents and remote regions are hidden until a framework opts in.
story: >-
  Three agents have 4 CPUs each. One is ordinary, one also has a GPU, and one is in another region. spark wants 12
  tasks of 1 CPU, needs no GPU, and declares no capability.
question:
  text: How many tasks run at once?
  choices: ["4", "8", "12"]
  answer: 1
  because: Mesos hides the whole GPU agent, CPUs included, and the remote agent too, from a framework that has not opted in.
controls:
  - {name: gpu, label: GPU agents, framework: spark, capability: GPU_RESOURCES}
  - {name: region, label: Remote regions, framework: spark, capability: REGION_AWARE}
  - {name: unknown, label: Unknown, framework: spark, capability: UNKNOWN}
goal:
  text: Use all three agents.
  checks:
    - {text: All 12 tasks run, at: 60, app: spark, measure: running, at_least: 12}
hints:
  - Cure the reason that the chart shows, and the next one appears.
  - Try UNKNOWN, and watch what changes.
solution:
  set: {gpu: true, region: true}
  text: >-
    Each capability uncovers one agent. UNKNOWN changes nothing: it is what a master reads when a newer framework
    declares a capability that it has never heard of.
charts: [allocation, sight, reasons]
resource: cpus
start:
  mesos:
    region: east
    agents:
      - {name: plain, region: east, resources: {cpus: 4, mem: 16384}}
      - {name: gpu, region: east, resources: {cpus: 4, mem: 16384, gpus: 1}}
      - {name: remote, region: west, resources: {cpus: 4, mem: 16384}}
    frameworks:
      - {name: spark, roles: [batch], requests: [{count: 12, resources: {cpus: 1, mem: 2048}, duration: 120}]}
