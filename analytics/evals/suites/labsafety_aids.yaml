# Worked examples for the few-shot mode, and hints. Model-written, and not from the benchmark.
# Each letter is right equally often, so that the examples favour none.
choices:
  - text: A stockroom shelf is too high to reach. How should a box be fetched from it?
    options: [From a step stool, From a swivel chair, By climbing the shelving, By pulling it down with a broom]
    correct: A
  - text: A bookcase in the write-up area leans forward. What should be done?
    options: [Empty it and have it fixed to the wall, Wedge paper under it, Load its top shelf, Walk past it quickly]
    correct: A
  - text: Where should a delivered crate wait until it is unpacked?
    options: [In the doorway, In the marked goods bay, On the stairs, In the middle of the corridor]
    correct: B
  - text: A ceiling tile has begun to sag over a desk. What comes first?
    options: [Poking a hole in it, Moving away and calling maintenance, Taping it up, Waiting a week]
    correct: B
  - text: What is the best way to move a heavy printer to another floor?
    options: [Carry it alone, Slide it down the stairs, Take it on a trolley in the lift, Drag it by its cable]
    correct: C
  - text: A stool has a cracked leg. What should happen to it?
    options: [Keep it for light people, Give it to visitors, Tag it and take it out of service, Paint over the crack]
    correct: C
  - text: How should a blunt craft-knife blade be dealt with?
    options: [Press harder, Leave it on the desk, Drop it in the paper bin, Swap it for a new one and box the old one]
    correct: D
  - text: The light on the way to the storeroom has failed. What should be done?
    options: [Feel along the wall, Run through, Prop the fire door open, Report it and take a lit route]
    correct: D

scenarios:
  - text: A technician moves boxes of archived notebooks from a high shelf to a trolley, using a ladder.
    most_common_hazards:
      - Lifting above shoulder height strains the back.
      - Standing on a ladder brings a chance of falling.
    improper_operation_issues:
      - Leaning out sideways can tip the ladder.
      - A trolley stacked too high can topple.
    negative_lab_environment_impacts:
      - Old boxes shed dust onto the benches below.
      - A parked trolley can block the aisle.
    most_likely_safety_incidents:
      - A weak box splits, and its contents land on someone's foot.
    decision: The technician carries two boxes at a time down the ladder.
    consequence:
      - With no hand free for the ladder, the technician may overbalance and fall.
  - text: A student cuts plywood spacers for a test rig on a bandsaw in the workshop.
    most_common_hazards:
      - The moving blade is close to the fingers.
      - Long spells of noise damage hearing.
    improper_operation_issues:
      - Forcing a tight curve can snap the blade.
      - Clearing offcuts before the saw has stopped puts a hand at the blade.
    negative_lab_environment_impacts:
      - Sawdust settles on instruments and makes the floor slippery.
    most_likely_safety_incidents:
      - A small piece twists, and a finger is drawn against the blade.
    decision: The student raises the blade guard fully to see the line better.
    consequence:
      - Much more of the blade is bare, so a slip of the hand could cause a deep cut.
  - text: A researcher spends whole days at a microscope, counting pollen grains on sealed slides.
    most_common_hazards:
      - Hours in one posture cause neck and shoulder pain.
      - Constant close focusing tires the eyes.
    improper_operation_issues:
      - Racking the objective down without looking can crack a slide.
    negative_lab_environment_impacts:
      - Immersion oil smears the bench and the focus knobs.
    most_likely_safety_incidents:
      - A coverslip breaks, and a splinter cuts a fingertip.
    decision: The researcher gives up breaks to finish the count sooner.
    consequence:
      - Unbroken strain on the neck and wrists may grow into a lasting injury.
  - text: Two assistants fill a tall wave tank from a hose, in a basement teaching room.
    most_common_hazards:
      - A wet floor is slippery.
      - A hose across the walkway can trip people.
    improper_operation_issues:
      - Filling past the mark overloads the tank's seams.
    negative_lab_environment_impacts:
      - An overflow soaks the flooring and lets mould grow.
    most_likely_safety_incidents:
      - Someone steps in a puddle and falls against the tank.
    decision: They go to lunch while the hose is running.
    consequence:
      - The tank overflows unseen and floods the basement.
  - text: An engineer tests a small drone inside a netted cage.
    most_common_hazards:
      - Spinning propellers can cut.
      - The motors are loud in a closed room.
    improper_operation_issues:
      - Arming the drone while holding it starts the propellers beside the face.
    negative_lab_environment_impacts:
      - The downdraught scatters papers and grit across the room.
    most_likely_safety_incidents:
      - The drone loses its signal and flies into the net or its operator.
    decision: The engineer leaves the cage open to film the flight.
    consequence:
      - A stray drone could leave the cage and strike a bystander.

# A hint says what to think about, and states no fact. `words` are how the question's words begin.
areas:
  - words: radioact|isotope|radiation|x-ray|dosim|radionucl
    hint: Think about which kind of radiation this is, how it could reach a person, and how anyone would notice.
  - words: laser|beam|ultraviolet|uv\b
    hint: Think about the light's wavelength and power, and everywhere that it could end up.
  - words: bio(?!log\w* lab)|pathogen|bacteri|vir(?:us|al)|cultur|infect|blood|bsl|microb|animal
    hint: Think about what the agent can do, by which routes it could reach a person, and where it could travel next.
  - words: cryo|liquid (?:nitrogen|helium|oxygen)|dry ice|dewar
    hint: Think about what happens to things that the substance touches, and what happens as it warms.
  - words: cylinder|pressur|vacuum|autoclav|compressed
    hint: Think about how much energy is stored, what holds it in, and what follows if that gives way.
  - words: electri|voltage|circuit|capacitor|batter(?:y|ies)|power supply|magnet
    hint: Think about where the energy is, which paths it could take, and whether it is still there after switching off.
  - words: fire|flam|ignit|pyrophor|burner|combusti|furnace|explos
    hint: Think about what could burn, what could set it off, and what would make it worse.
  - words: waste|dispos|stor(?:e|age|ing)
    hint: Think about what is kept with what, how it changes with time, and who will handle it next.
  - words: spill|emergenc|accident|first aid|splash|injur
    hint: Think about what threatens people soonest, and which steps can wait.
  - words: ppe\b|glove|goggle|respirator|protective|lab coat
    hint: Think about which part of the body is at risk, from what exactly, and where each protection stops working.
  - words: acid|corrosi|solvent|reagent|toxic|chemical|fume|vapo
    hint: Think about each substance's properties, what it might meet, and how it could get into the body.
  - words: centrifug|machin|glassware|rotor|instrument|equipment
    hint: Think about how the equipment is meant to work, and the ways in which it could fail.
any_area: Think about the source of danger, who or what it could reach, and how likely and how grave that is.
