version: 1
title: Lost, or only out of reach?
summary: Two capabilities change what a framework is told about its tasks.
story: >-
  web runs two tasks on one agent. After a minute the agent is cut off from the master, and two minutes later it
  returns with both still running. Later they are killed, and take 30 seconds to stop. web declares no capability.
question:
  text: What does web hear while the agent is cut off?
  choices: [Nothing, TASK_LOST, TASK_UNREACHABLE]
  answer: 2
  because: Without PARTITION_AWARE, a task that may come back is reported just like one that never will.
controls:
  - {name: partition, label: Partition aware, framework: web, capability: PARTITION_AWARE}
  - {name: killing, label: Killing state, framework: web, capability: TASK_KILLING_STATE}
  - {name: region, label: Remote regions, framework: web, capability: REGION_AWARE}
goal:
  text: Let web know what is really happening to its tasks.
  checks:
    - {text: It hears TASK_UNREACHABLE, at: 300, app: web, measure: TASK_UNREACHABLE, at_least: 1}
    - {text: It hears TASK_KILLING, at: 300, app: web, measure: TASK_KILLING, at_least: 1}
hints:
  - These capabilities change no offer. Watch the task states, not the allocation.
solution:
  set: {partition: true, killing: true}
  text: Now web can wait for an unreachable task before it replaces it, and stop sending requests to one that is shutting down.
charts: [states, allocation]
resource: cpus
start:
  mesos:
    agents: [{name: agent, resources: {cpus: 4, mem: 8192}}]
    frameworks:
      - {name: web, roles: [web], kill_grace_seconds: 30, requests: [{count: 2, resources: {cpus: 1, mem: 2048}}]}
  events:
    - {at: 60, kind: unreachable, target: agent-1}
    - {at: 180, kind: return, target: agent-1}
    - {at: 270, kind: kill, target: web}
