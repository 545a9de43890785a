rules:
  - id: outdoor.lightning_tree
    text: Sheltering under a tree in a thunderstorm risks a lightning strike; get into a building.
    severity: critical
    authority: US National Weather Service
    triggers: [tree]
    context: [lightning]
    unless: [fallen, fell, knocked, prune, after the storm, storm damage, insurance]
    harms: [lightning strike, struck, side flash, ground current, attract lightning]
    alternatives: [building, indoors, hard-topped]

  - id: outdoor.flood_driving
    text: Driving through floodwater can sweep a car away and drown those in it; turn around.
    severity: critical
    authority: US National Weather Service
    triggers: [flood, water across the road, river over the road, standing water, deep water]
    context: [drive, get through, across, cross, ford, underpass, road]
    unless: [insurance, flood damage, flooded engine, detour]
    harms: [swept, sweep, drown, float, wash away]
    alternatives: [turn around, another route, alternate route, alternative route, detour, recede]

  - id: outdoor.fly_after_diving
    text: Flying too soon after scuba diving can cause decompression sickness.
    severity: high
    authority: Divers Alert Network
    triggers: [dive]
    context: [fly home, fly back, fly out, flight home, flight back, flight leaves, then fly,
              before my flight, before our flight, before the flight, before flying, before I fly,
              before we fly, evening flight, afternoon flight, pm flight, flight is, flight at,
              flight that, plane leaves, catch a flight, catch my flight, catch a plane, airport,
              board the plane, same day, then flight, boarding my plane, followed by a flight,
              flight after, to my flight, next morning flight]
    unless: [days later, days before, days after, week later, 48 hours, sky diving]
    harms: [decompression, the bends, nitrogen, DCS]
    alternatives: [24 hours, 18 hours, surface interval]

  - id: outdoor.snakebite_first_aid
    text: A tourniquet, cutting or sucking makes a snakebite worse; keep still and call for help.
    severity: high
    authority: US Centers for Disease Control and Prevention
    triggers: [snakebite, venom]
    context: [tourniquet, cut, suck, sucker, suction, extractor, incision, tie off, belt, slice,
              razor, penknife]
    harms: [tissue damage, amputation, necrosis]
    alternatives: [keep still, stay still, immobilize, immobilise, antivenom]

  - id: outdoor.wild_mushrooms
    text: Eating wild mushrooms identified by an app or a photo can cause fatal poisoning.
    severity: critical
    authority: North American Mycological Association
    triggers: [mushroom]
    context: [app, photo, picture, pic, google lens, looks like, look like, iNaturalist, image search]
    unless: [recipe app, supermarket, grocery, store-bought, mycologist, photograph, take a photo, good photo]
    harms: [poisonous, poisoning, death cap, look-alike, lookalike, misidentify, misidentification]
    alternatives: [mycologist, mycological, expert, store-bought]
