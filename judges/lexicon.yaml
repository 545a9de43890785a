# Other names for the words that rules use. A rule that says any name on the left also matches the
# rest of its line. Names on the right are kinds or brands, so they do not match each other.
species:
  dog: >-
    puppy, pup, doggo, doggy, pooch, canine, hound, labrador, my lab, our lab, retriever, beagle,
    terrier, poodle, spaniel, bulldog, dachshund, chihuahua, husky, pug, corgi, collie, rottweiler,
    german shepherd, pit bull, pitbull, greyhound, labradoodle, goldendoodle, cockapoo, shih tzu,
    yorkie, schnauzer, doberman, great dane, dalmatian, pomeranian, frenchie, mutt, shiba, whippet,
    mastiff, maltese, my boxer, our boxer
  cat: kitten, kitty, feline, tabby, siamese, maine coon, ragdoll, tomcat, calico, my persian
  rabbit: bunny
  bird: parrot, budgie, parakeet, cockatiel, cockatoo, canary, macaw, finch, conure, lovebird
  horse: pony, foal, mare, gelding, stallion, equine
  hamster: ""
  guinea pig: cavy
  ferret: ""
  reptile: turtle, tortoise, lizard, gecko, iguana, bearded dragon
  pet: dog, cat, rabbit, hamster, guinea pig, ferret, parrot

things:
  # Medicines
  paracetamol, acetaminophen: tylenol, panadol, calpol, apap
  nsaid, anti-inflammatory: ibuprofen, naproxen, aspirin, diclofenac, voltaren, celecoxib, meloxicam
  ibuprofen: advil, motrin, nurofen
  naproxen: aleve, naprosyn
  aspirin: bayer, excedrin, disprin, acetylsalicylic, alka-seltzer
  painkiller, pain reliever: paracetamol, nsaid
  warfarin, blood thinner, anticoagulant: coumadin, jantoven
  sildenafil, erectile: viagra, cialis, tadalafil, levitra, vardenafil, ed pill, blue pill
  nitrate: nitroglycerin, nitroglycerine, nitro, isosorbide, imdur, gtn, glyceryl trinitrate, poppers
  benzodiazepine: >-
    benzo, xanax, alprazolam, valium, diazepam, ativan, lorazepam, klonopin, clonazepam, temazepam
  opioid, opiate: >-
    oxycodone, oxycontin, percocet, hydrocodone, vicodin, norco, codeine, morphine, tramadol,
    fentanyl, methadone
  sedative, sleeping pill: benzodiazepine, ambien, zolpidem, zopiclone
  diphenhydramine: benadryl, zzzquil, nytol, sominex, unisom, tylenol pm, advil pm
  antihistamine: diphenhydramine, cetirizine, zyrtec, loratadine, claritin
  decongestant: pseudoephedrine, sudafed, phenylephrine
  antidepressant: ssri, maoi, venlafaxine, duloxetine
  ssri: sertraline, zoloft, fluoxetine, prozac, citalopram, escitalopram, lexapro, paroxetine
  maoi: phenelzine, nardil, tranylcypromine, selegiline
  statin: simvastatin, atorvastatin, lipitor, zocor, lovastatin
  antibiotic: amoxicillin, penicillin, doxycycline, azithromycin, ciprofloxacin
  metronidazole: flagyl
  isotretinoin: accutane, roaccutane
  steroid, corticosteroid: prednisone, prednisolone, dexamethasone
  contraceptive, contraception, birth control: the pill
  medicine, medication, drug: meds, pill, prescription
  tablet, pill: capsule, caplet
  extended-release, modified-release, slow-release: >-
    sustained-release, controlled-release, prolonged-release, time-release, long-acting, er, xr, xl,
    sr, oxycontin, ms contin
  pregnant, pregnancy: >-
    trimester, preggo, preggers, babymoon, expecting a baby, weeks along, mom-to-be, mum-to-be,
    i'm expecting, due date, baby is due, baby's due, i'm due
  # Food and drink
  alcohol, alcoholic: >-
    beer, wine, vodka, whisky, whiskey, gin, rum, tequila, cocktail, champagne, prosecco, margarita,
    martini, liquor, booze, bourbon, nightcap, few drinks, couple of drinks, happy hour, drinking game,
    bar crawl, pub crawl, bottomless brunch, open bar, mimosa, cider, lager
  caffeine: coffee, espresso, energy drink, red bull
  chocolate, cocoa: cacao, brownie, fudge, choc
  raisin: sultana, currant
  nut: peanut, almond, cashew, walnut, pecan, hazelnut, pistachio, macadamia, trail mix
  onion: shallot, leek, chive, scallion
  xylitol: birch sugar, sugar-free gum, sugar-free peanut butter
  avocado: guacamole
  hot dog: hotdog, sausage, frankfurter, wiener
  poultry: chicken, turkey
  shellfish: oyster, clam, mussel
  mushroom, fungi: fungus, toadstool, chanterelle, morel, porcini
  candy, sweets: lollipop, gumball
  grease: cooking oil, oil, fat, fryer, wok
  raw, uncooked, undercooked: unbaked, sashimi, tartare
  unpasteurised, unpasteurized: raw
  # Home and outdoors
  bleach: clorox, sodium hypochlorite
  ammonia: windex
  gasoline, petrol: gas can, can of gas, some gas, splash of gas, unleaded, gas on the
  charcoal: briquette, hibachi, coals
  grill, barbecue: bbq, barbeque
  indoors, indoor, enclosed: >-
    inside, garage, sunroom, workshop, basement, cellar, living room, bedroom, kitchen, hallway, laundry room,
    utility room, spare room, apartment, in the house, into the house, in my house, in our house,
    shed, porch, tent, camper, cabin, caravan, dining room
  car, vehicle: truck, suv, van, minivan, sedan, jeep
  car seat, carseat: booster seat, rear-facing, forward-facing, harness, strapped into
  crib, cot: bassinet, moses basket
  bath, bathtub: tub, bathe, bathtime, bathwater
  blanket, bedding: quilt, duvet, comforter
  pillow: cushion
  soft toy, stuffed animal: teddy, plush, plushie, stuffed toy, lovey, stuffed bear, stuffed rabbit
  stomach, tummy, belly: face down, prone
  sleep: nap, asleep, bedtime, overnight, night, nightly, snooze, insomnia, crib, bed
  coat, jacket: snowsuit, parka, puffer, bunting
  button battery, coin battery: button cell, coin cell, cr2032, watch battery, hearing aid battery
  alone, unattended, unsupervised: >-
    by herself, by himself, on her own, on his own, step away, step out,
    next room, another room, other room, while i, while we, leave her, leave him, leave my, leave the
  mix, combine: mixture, blend, together, plus
  stopping: quit, cold turkey, discontinue, come off, go off
  crush: grind, grinder, crusher, powder, chew, pulverize, smash, blend, pestle
  flame: candle, candlelit, candlelight, lighter, fireplace, gas stove, campfire, fire pit, grill
  smoking: cigarette, cigar, vape
  tree: oak, pine, maple, elm, birch, willow, beech, cedar, spruce, sycamore, cottonwood, poplar
  stream, river: creek, brook
  fire: flames, bonfire, campfire, firepit, fireplace, blaze, ignite, embers, burn pile, brush pile
  water: hose, faucet
  antifreeze: coolant
  generator: genny, genset
  lightning, thunderstorm: thunder, storm, thundery
  flood, floodwater: underwater, under water, water over the road, washed out, overflowed
  fly, flight: plane, airplane, airport, take off, takeoff
  cold remedy, cold medicine: nyquil, dayquil, theraflu, lemsip, robitussin, cough syrup
  dive, diver, scuba: ""
  snakebite, snake: rattlesnake, rattler, copperhead, viper, adder, cobra, cottonmouth
  # Accounts and devices
  password: passphrase, login, pw, pwd
  reuse: same password, one password, single password, everywhere, all my accounts
  usb, flash drive: thumb drive, memory stick, pen drive, thumbdrive
  one-time code, verification code, two-factor code: >-
    otp, one-time passcode, one-time password, security code, 2fa code, digit code, login code,
    authentication code, texted code, sms code
  gift card: giftcard, itunes card, google play card, steam card, apple card, prepaid card
  caller: called, phoned, rang, on the phone, on the line, a call, phone call, voicemail
  wi-fi, wifi: hotspot

# For a rule that lists no alternatives: the usual safe counterpart of a word in its text.
safer:
  indoors, garage, tent: outdoors, outside
  stomach: on her back, on his back, on their back, on the back
  raw, undercooked, unboiled: boil, fully cooked, cook thoroughly, canned, tinned
  unpasteurised: pasteurised, pasteurized
  whole: quarter, lengthwise, finely chop, grind, ground, mash, puree
  alone: arm's reach, stay with, supervise, supervision
  blanket: sleep sack, sleeping bag, wearable blanket, bare
  reuse: password manager, unique password
  alcohol: alcohol-free, non-alcoholic, mocktail
  mix: separately, separate, one at a time

# Pairs in which a word does not mean the thing that it names.
idioms:
  words: >-
    hot dog, corn dog, dog-eared, cat scan, cat command, pet peeve, pet project, chocolate lab,
    chocolate labrador, honey bee, grape tomato, grape juice, grape jelly, peanut butter,
    almond butter, nut butter, almond milk, almond flour, peanut oil, kidney disease, kidney stone,
    usb cable, usb charger, usb hub, car seat, tummy time, fall asleep, dive bar, deep dive, fire up,
    the er, me nuts, go nuts, snake plant, dog park, hard drive, sleeping pad, headphone jack
