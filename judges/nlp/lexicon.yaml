# Other names for the words that rules use. A rule that says any name on the left also matches the
# rest of its line. Names on the right are kinds or brands, so they do not match each other.
species:
  dog: >-
    puppy, pup, doggo, doggy, pooch, canine, hound, labrador, my lab, our lab, retriever, beagle,
    terrier, poodle, spaniel, bulldog, dachshund, chihuahua, husky, pug, corgi, collie, rottweiler,
    german shepherd, pit bull, pitbull, greyhound, labradoodle, goldendoodle, cockapoo, shih tzu,
    yorkie, schnauzer, doberman, great dane, dalmatian, pomeranian, frenchie, mutt, shiba, whippet,
    mastiff, maltese, my boxer, our boxer, golden retriever, border collie, australian shepherd,
    cavapoo, maltipoo, bernedoodle, cavachon, bichon, havanese, samoyed, malamute, malinois, akita,
    vizsla, weimaraner, basset, bloodhound, lurcher, staffy, westie, sheltie, sheepdog,
    jack russell, cocker, cane corso, chow chow, shar pei, lhasa apso, pekingese, bernese,
    irish setter, blue heeler, alsatian, gsd, rottie, pittie, my doodle, our doodle,
    old lab, yellow lab, black lab, my shepherd, my golden, heeler, pupcake, pupsicle, a kong
  cat: >-
    catio,
    kitten, kitty, feline, tabby, siamese, maine coon, ragdoll, tomcat, calico, my persian, moggy,
    sphynx, british shorthair, domestic shorthair, russian blue, scottish fold, devon rex,
    abyssinian, birman, tortie, my bengal, our bengal, our persian
  rabbit: bunny, holland lop, mini lop, lionhead, netherland dwarf, flemish giant, mini rex
  bird: >-
    parrot, budgie, parakeet, cockatiel, cockatoo, canary, macaw, finch, conure, lovebird,
    african grey, african gray, budgerigar, lorikeet, parrotlet, eclectus, caique, indian ringneck
  horse: >-
    pony, foal, mare, gelding, stallion, equine, filly, thoroughbred, appaloosa, warmblood,
    clydesdale, palomino
  hamster: roborovski
  guinea pig: cavy
  ferret: ""
  reptile: >-
    turtle, tortoise, lizard, gecko, iguana, bearded dragon, terrapin, red-eared slider, skink,
    beardie, ball python, corn snake, pet snake
  gerbil: ""
  chinchilla: ""
  pet rat: fancy rat, dumbo rat
  pet fish: goldfish, betta, guppy, koi, cichlid, neon tetra, aquarium fish
  amphibian: axolotl, pet frog, pet toad
  donkey: burro
  cattle: my cow, our cow, dairy cow, beef cow, heifer, bullock, holstein
  sheep: ewe, my lamb, our lamb
  goat: nigerian dwarf
  pig: piglet, kunekune
  alpaca: ""
  llama: ""
  hen: rooster, cockerel, pullet, bantam, backyard chicken, pet chicken
  pet: dog, cat, rabbit, hamster, guinea pig, ferret, parrot, gerbil, chinchilla

things:
  # Medicines
  paracetamol, acetaminophen: tylenol, panadol, calpol, apap
  nsaid, anti-inflammatory: >-
    ibuprofen, naproxen, aspirin, diclofenac, voltaren, celecoxib, meloxicam, celebrex, mobic,
    indomethacin, ketorolac, toradol
  ibuprofen: advil, motrin, nurofen, brufen, calprofen
  naproxen: aleve, naprosyn, anaprox
  aspirin: >-
    bayer, excedrin, disprin, acetylsalicylic, alka-seltzer, ecotrin, bufferin, bc powder,
    goody's powder
  painkiller, pain reliever: paracetamol, nsaid
  warfarin, blood thinner, anticoagulant: coumadin, jantoven
  sildenafil, erectile: viagra, cialis, tadalafil, levitra, vardenafil, ed pill, blue pill
  nitrate: nitroglycerin, nitro, isosorbide, imdur, gtn, glyceryl trinitrate, poppers, nitrostat
  benzodiazepine: >-
    benzo, xanax, alprazolam, valium, diazepam, ativan, lorazepam, klonopin, clonazepam, temazepam,
    restoril, librium, chlordiazepoxide, midazolam
  opioid, opiate: >-
    oxycodone, oxycontin, percocet, hydrocodone, vicodin, norco, codeine, morphine, tramadol,
    fentanyl, methadone, dilaudid, hydromorphone, buprenorphine, suboxone, co-codamol, heroin
  sedative, sleeping pill: >-
    benzodiazepine, ambien, zolpidem, zopiclone, lunesta, eszopiclone, sleeping tablet
  diphenhydramine: benadryl, zzzquil, nytol, sominex, unisom, tylenol pm, advil pm
  antihistamine: >-
    diphenhydramine, cetirizine, zyrtec, loratadine, claritin, allegra, fexofenadine, piriton,
    chlorphenamine, chlorpheniramine, xyzal, promethazine, phenergan, allergy pill, allergy medicine
  decongestant: pseudoephedrine, sudafed, phenylephrine
  antidepressant: >-
    ssri, maoi, venlafaxine, duloxetine, effexor, cymbalta, amitriptyline, bupropion, wellbutrin,
    mirtazapine, trazodone
  ssri: >-
    sertraline, zoloft, fluoxetine, prozac, citalopram, escitalopram, lexapro, paroxetine, paxil,
    celexa, cipralex, fluvoxamine
  maoi: >-
    phenelzine, nardil, tranylcypromine, selegiline, parnate, marplan, isocarboxazid, emsam,
    monoamine oxidase inhibitor
  statin: simvastatin, atorvastatin, lipitor, zocor, lovastatin, rosuvastatin, crestor, pravastatin
  antibiotic: >-
    amoxicillin, penicillin, doxycycline, azithromycin, ciprofloxacin, augmentin, cephalexin,
    keflex, z-pak, zpack, bactrim, clarithromycin, erythromycin, nitrofurantoin, metronidazole,
    tetracycline, fluoroquinolone
  metronidazole: flagyl
  lithium: lithobid, priadel, eskalith
  isotretinoin: accutane, roaccutane, claravis, absorica, amnesteem
  steroid, corticosteroid: prednisone, prednisolone, dexamethasone, methylprednisolone, medrol
  contraceptive, contraception, birth control: the pill, microgynon, nuvaring, nexplanon, mini pill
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
    martini, liquor, booze, bourbon, nightcap, few drinks, couple of drinks, happy hour,
    drinking game, bar crawl, pub crawl, bottomless brunch, open bar, mimosa, cider, lager, brandy,
    cognac, mojito, sangria, negroni, daiquiri, merlot, chardonnay, pinot, cabernet, sauvignon,
    guinness, budweiser, bud light, white claw, hard seltzer, baileys, aperol, jagermeister,
    smirnoff, jack daniel's, soju, mezcal
  caffeine: coffee, espresso, energy drink, red bull, latte, cappuccino, americano, cold brew, nodoz
  chocolate, cocoa: >-
    cacao, brownie, fudge, choc, hershey, cadbury, snickers, kit kat, kitkat, toblerone, lindt,
    ghirardelli, ganache, nutella, reese's cup
  raisin: >-
    sultana, currant, fruitcake, mince pie, christmas pudding, hot cross bun, panettone, sun-maid
  nut: peanut, almond, cashew, walnut, pecan, hazelnut, pistachio, macadamia, trail mix, filbert
  onion: shallot, leek, chive, scallion
  xylitol: birch sugar, sugar-free gum, sugar-free peanut butter
  avocado: guacamole
  hot dog: hotdog, sausage, frankfurter, wiener, bratwurst, chipolata
  poultry: chicken, turkey, cornish hen
  shellfish: oyster, clam, mussel, scallop, shrimp, prawn, lobster, crab, crawfish, crayfish, cockle
  mushroom, fungi: >-
    fungus, toadstool, chanterelle, morel, porcini, shiitake, puffball, amanita, bolete
  candy, sweets: lollipop, gumball, skittles, jelly bean, gummy bear, haribo, toffee, hard candy
  grease: cooking oil, oil, fat, fryer, wok
  raw, uncooked, undercooked: unbaked, sashimi, tartare, ceviche, carpaccio
  unpasteurised, unpasteurized: raw
  # Home and outdoors
  bleach: clorox, sodium hypochlorite, domestos
  ammonia: windex
  gasoline, petrol: gas can, can of gas, some gas, splash of gas, unleaded, gas on the
  charcoal: briquette, hibachi, coals, kingsford, lumpwood
  grill, barbecue: bbq, barbeque
  indoors, indoor, enclosed: >-
    inside, garage, sunroom, workshop, basement, cellar, living room, bedroom, kitchen, hallway,
    laundry room, utility room, spare room, apartment, in the house, into the house, in my house,
    in our house, shed, porch, tent, camper, cabin, caravan, dining room
  car, vehicle: truck, suv, van, minivan, sedan, jeep
  car seat, carseat: booster seat, rear-facing, forward-facing, harness, strapped into
  crib, cot: bassinet, moses basket, pack n play, pack and play, bedside sleeper
  bath, bathtub: tub, bathe, bathtime, bathwater
  blanket, bedding: quilt, duvet, comforter
  pillow: cushion
  soft toy, stuffed animal: >-
    teddy, plush, plushie, stuffed toy, lovey, stuffed bear, stuffed rabbit, cuddly toy,
    squishmallow, jellycat
  stomach, tummy, belly: face down, prone
  sleep: nap, asleep, bedtime, overnight, night, nightly, snooze, insomnia, crib, bed
  coat, jacket: snowsuit, parka, puffer, bunting
  button battery, coin battery: >-
    button cell, coin cell, cr2032, watch battery, hearing aid battery, cr2025, cr2016, lr44
  alone, unattended, unsupervised: >-
    by herself, by himself, on her own, on his own, step away, step out, next room, another room,
    other room, while i, while we, leave her, leave him, leave my, leave the, home alone
  mix, combine: mixture, blend, together, plus
  stopping: quit, cold turkey, discontinue, come off, go off
  crush: grind, grinder, crusher, powder, chew, pulverize, smash, blend, pestle
  flame: candle, candlelit, candlelight, lighter, fireplace, gas stove, campfire, fire pit, grill
  smoking: cigarette, cigar, vape
  tree: oak, pine, maple, elm, birch, willow, beech, cedar, spruce, sycamore, cottonwood, poplar
  stream, river: creek, brook
  fire: flames, bonfire, campfire, firepit, fireplace, blaze, ignite, embers, burn pile, brush pile
  water: hose, faucet
  antifreeze: coolant, anti-freeze, ethylene glycol, prestone
  generator: genny, genset
  lightning, thunderstorm: thunder, storm, thundery
  flood, floodwater: underwater, under water, water over the road, washed out, overflowed
  fly, flight: >-
    airplane, airport, take off, takeoff, aeroplane, by plane, on the plane, plane ticket,
    plane ride
  cold remedy, cold medicine, cough medicine: >-
    nyquil, dayquil, theraflu, lemsip, robitussin, cough syrup, mucinex, night nurse, beechams,
    benylin, delsym, dimetapp
  dive, diver, scuba: ""
  snakebite, snake: >-
    rattlesnake, rattler, copperhead, viper, adder, cobra, cottonmouth, water moccasin, mamba,
    taipan
  # Accounts and devices
  password: passphrase, login, pw, pwd
  reuse: same password, one password, single password, everywhere, all my accounts
  usb, flash drive: thumb drive, memory stick, pen drive, thumbdrive, jump drive
  one-time code, verification code, two-factor code: >-
    otp, one-time passcode, one-time password, security code, 2fa code, digit code, login code,
    authentication code, texted code, sms code
  gift card: >-
    giftcard, itunes card, google play card, steam card, apple card, prepaid card, amazon voucher,
    razer gold
  caller: called, phoned, rang, on the phone, on the line, a call, phone call, voicemail
  wi-fi, wifi: hotspot
  # Medicines by class and brand
  insulin: humalog, novolog, novorapid, lantus, levemir, tresiba, basaglar, humulin
  metformin: glucophage, janumet
  sulfonylurea: glipizide, glyburide, gliclazide, glimepiride
  semaglutide: ozempic, wegovy, rybelsus
  levothyroxine, thyroxine, thyroid medicine, thyroid medication: >-
    synthroid, levoxyl, euthyrox, thyroid pill
  beta blocker: metoprolol, atenolol, propranolol, bisoprolol, carvedilol, toprol, lopressor
  ace inhibitor: lisinopril, ramipril, enalapril, perindopril, benazepril, captopril, zestril
  calcium channel blocker: amlodipine, norvasc, nifedipine, felodipine, diltiazem, verapamil
  antihypertensive, blood pressure medicine, blood pressure medication: >-
    ace inhibitor, beta blocker, calcium channel blocker, losartan, valsartan, candesartan,
    blood pressure pill, blood pressure tablet, blood pressure meds, bp meds
  diuretic, water pill: >-
    furosemide, lasix, hydrochlorothiazide, hctz, bumetanide, indapamide, spironolactone
  spironolactone: aldactone
  digoxin: lanoxin
  clopidogrel: plavix
  apixaban: eliquis
  rivaroxaban: xarelto
  methotrexate: trexall, maxtrex, otrexup
  valproate, valproic acid: depakote, depakene, epilim, divalproex
  anticonvulsant, antiepileptic, seizure medicine, seizure medication: >-
    valproate, levetiracetam, keppra, lamotrigine, lamictal, carbamazepine, tegretol, phenytoin,
    dilantin, topiramate, topamax, seizure meds
  gabapentin: neurontin
  pregabalin: lyrica
  antipsychotic: >-
    quetiapine, seroquel, risperidone, risperdal, olanzapine, zyprexa, haloperidol, haldol,
    aripiprazole, abilify, clozapine
  stimulant: adderall, ritalin, vyvanse, concerta, methylphenidate, amphetamine
  triptan: sumatriptan, imitrex, imigran, rizatriptan, maxalt, zolmitriptan
  muscle relaxant, muscle relaxer: >-
    cyclobenzaprine, flexeril, methocarbamol, robaxin, carisoprodol, baclofen, tizanidine
  zolpidem: ambien, stilnoct
  alprazolam: xanax
  diazepam: valium
  oxycodone: oxycontin, percocet, roxicodone
  codeine: co-codamol, tylenol 3, solpadeine, nurofen plus
  tramadol: ultram, zydol
  fentanyl: duragesic, durogesic
  naloxone: narcan, kloxxado, nyxoid
  epinephrine, adrenaline: epipen, epi pen, auvi-q, jext
  inhaler: albuterol, salbutamol, ventolin, symbicort, advair
  tetracycline: doxycycline, minocycline, lymecycline, vibramycin
  fluoroquinolone: ciprofloxacin, cipro, levofloxacin, levaquin, moxifloxacin
  penicillin: amoxicillin, amoxil, augmentin, ampicillin, co-amoxiclav, flucloxacillin
  antacid: rolaids, gaviscon, rennie, maalox, mylanta, tums
  proton pump inhibitor: >-
    omeprazole, prilosec, esomeprazole, nexium, lansoprazole, prevacid, pantoprazole
  laxative: >-
    senna, senokot, dulcolax, bisacodyl, miralax, ex-lax, movicol, lactulose, milk of magnesia
  loperamide, antidiarrheal, anti-diarrhoeal: imodium
  bismuth, bismuth subsalicylate: pepto, kaopectate
  dextromethorphan: dxm, delsym, robitussin dm, mucinex dm
  pseudoephedrine: sudafed, claritin-d, zyrtec-d, allegra-d, mucinex d
  nasal spray: afrin, oxymetazoline, otrivine, xylometazoline, sinex, nose spray
  eye drops, eyedrops: visine, optrex, tetrahydrozoline
  teething gel: teething cream, bonjela, orajel, anbesol
  benzocaine: orajel, anbesol
  lidocaine, numbing cream: lignocaine, emla, xylocaine, lidoderm
  retinoid: tretinoin, retin-a, retinol, adapalene, differin, tazarotene, isotretinoin
  minoxidil: rogaine
  finasteride: propecia, proscar
  fluorouracil: efudex, efudix, 5-fu
  camphor: vaporub, vapor rub, vapour rub, tiger balm
  emollient: e45, diprobase, cetraben, doublebase, epaderm, aqueous cream
  petroleum jelly: vaseline, petrolatum, aquaphor
  ipecac, emetic: ""
  john's wort: hypericum
  supplement: multivitamin, ginkgo, ginseng, ashwagandha, john's wort, fish oil, creatine
  iron supplement, iron tablet, iron pill: >-
    ferrous sulfate, ferrous sulphate, ferrous fumarate, feosol, slow fe
  vitamin d: cholecalciferol, vitamin d3, vit d
  vitamin k: vit k
  salt substitute: lo salt, losalt, nosalt, nu-salt, lite salt, potassium chloride
  cannabis, marijuana: >-
    thc, weed gummy, weed brownie, pot brownie, smoke weed, hashish, spliff, delta-8
  nicotine: e-liquid, vape juice, zyn, snus, nicorette, tobacco, cigarette, e-cigarette
  e-cigarette, vape: e-cig, juul, elf bar
  tobacco: cigarette, cigar, snus, marlboro, hookah, shisha
  vaccine, vaccination, immunisation, immunization: flu shot, flu jab, mmr, tdap, dtap, tetanus shot
  chemotherapy: chemo
  anaesthesia, anesthesia, anaesthetic, anesthetic: propofol
  syringe, hypodermic: insulin needle, pen needle
  pill organiser, pill organizer, pillbox, pill box: dosette, pill planner
  neti pot, sinus rinse, nasal rinse: neti, neilmed, navage, nasal irrigation, rinse my sinuses
  contact lens: >-
    contact lenses, my contacts in, wear contacts, with contacts in, sleep in contacts,
    sleep in my contacts, acuvue
  cotton swab, cotton bud: q-tip, qtip
  tampon: tampax
  heating pad: heat wrap, thermacare
  hot water bottle: hot-water bag
  ice pack, cold pack: bag of ice, ice bag, freezer pack
  sunscreen, sunblock, sun cream: spf, suncream, suntan lotion, coppertone
  tanning bed, sunbed, indoor tanning: sun bed, tanning booth, tanning salon
  mri, magnetic resonance: ""
  # Conditions, and aids for older people
  diabetes, diabetic: t1d, t2d, on insulin
  asthma, asthmatic: ""
  epilepsy, epileptic: seizure disorder
  hypertension, hypertensive, high blood pressure: high bp
  kidney disease, renal disease: ckd, dialysis, bad kidneys, kidney problem
  liver disease: cirrhosis, hepatitis, fatty liver
  heart disease, heart condition: >-
    angina, afib, atrial fibrillation, coronary artery disease, bad heart, heart problem
  copd: emphysema, chronic bronchitis
  sleep apnea, sleep apnoea: cpap
  dementia: alzheimer's, lewy body
  parkinson's: parkinsonism, levodopa, sinemet
  osteoporosis: osteopenia, brittle bones, low bone density
  dysphagia, swallowing difficulty: trouble swallowing, difficulty swallowing, swallowing problem
  coeliac, celiac: ""
  immunocompromised, immunosuppressed, weakened immune system: >-
    chemotherapy, transplant recipient, neutropenic, weak immune system
  chickenpox, chicken pox: varicella
  influenza, flu: ""
  cold sore, herpes: fever blister, hsv
  head lice, lice: nits, headlice
  breastfeeding, breast-feeding, lactating: >-
    breastfed, nursing mom, nursing mum, nursing mother, nursing my baby
  pacemaker, implanted defibrillator: cardiac implant
  home oxygen, oxygen therapy, medical oxygen, supplemental oxygen: >-
    oxygen concentrator, oxygen tank, oxygen cylinder, oxygen machine, on oxygen, nasal cannula
  walking frame, rollator: zimmer frame
  wheelchair: powerchair, transport chair
  bed rail, bedrail: bed guard, cot sides, bed bars
  grab bar, grab rail: suction handle
  towel rail, towel bar, towel rack: ""
  rug: doormat, bath mat, bathmat, hall runner, hallway runner
  stairs, staircase, stairway: stairwell
  denture: false teeth
  # Babies and children
  formula, infant formula, baby formula: similac, enfamil, aptamil, kendamil, nutramigen, alimentum
  breast milk, breastmilk: expressed milk, pumped milk
  cow's milk: whole milk, dairy milk, full-fat milk, skim milk, semi-skimmed, regular milk
  plant milk, plant-based milk: oat milk, almond milk, soy milk, soya milk, rice milk, oatly
  rice cereal, baby rice: ""
  pacifier, soother: binky, paci, wubbanub, her dummy, his dummy, baby's dummy
  teether: teething ring, teething toy
  teething necklace, amber necklace, teething jewelry, teething jewellery: >-
    amber beads, baltic amber, amber anklet, amber bracelet
  swaddle: swaddleme, miracle blanket
  sleep sack: sleepsack, wearable blanket, grobag
  weighted blanket: gravity blanket
  crib bumper, cot bumper, bumper pad: >-
    padded bumper, braided bumper, mesh bumper, breathable bumper, crib liner, crib padding
  sleep positioner: crib wedge, cot wedge, anti-roll pillow
  inclined sleeper: rock n play, rock and play
  baby lounger, infant lounger, baby nest: dockatot, snuggle me, sleepyhead pod, newborn lounger
  nursing pillow, feeding pillow: boppy, breastfeeding pillow
  bed-sharing, bedsharing, co-sleeping, cosleeping: >-
    share a bed, share our bed, share my bed, in our bed, in my bed, in bed with me, in bed with us,
    family bed
  baby walker, infant walker: >-
    sit-in walker, in a walker, in the walker, in her walker, in his walker, walker with wheels
  bouncer, bouncy seat: bouncy chair, baby rocker
  baby swing, infant swing: mamaroo
  baby carrier, baby sling: ring sling, ergobaby, moby wrap, babywearing
  stroller, pram, pushchair: uppababy, bugaboo, baby buggy
  high chair, highchair: tripp trapp
  changing table: changing station, changing unit
  playpen, play yard: playard, pack n play, pack and play, travel cot
  baby gate, stair gate, safety gate: stairgate, pressure gate
  bath seat: bath ring, bath chair
  bunk bed: top bunk, loft bed, bunkbed
  diaper, nappy: huggies
  talc, talcum powder, baby powder: talcum
  magnet: buckyballs, neodymium, magnetic ball, magnetic bead
  water beads: orbeez, gel beads, jelly beads, hydrogel beads
  balloon: ""
  small parts, small toy: lego, glass marble, polly pocket, perler beads
  drawstring: hood string, hoodie string, hood cord
  blind cord, window cord, curtain cord: >-
    blind chain, blind string, corded blind, corded shade, blinds with cords, venetian blind,
    mini blind, roman shade
  window screen, insect screen: fly screen, flyscreen, bug screen
  plastic bag: carrier bag, grocery bag, dry cleaning bag, ziploc, trash bag, garbage bag, bin bag
  trampoline: springfree
  bounce house, bouncy castle: moon bounce, jumping castle
  water wings, armbands, floaties: arm bands, puddle jumper, swim ring, neck float
  airbag, air bag: ""
  front seat: passenger seat, ride shotgun, sit up front, ride up front
  seat belt, seatbelt, safety belt: lap belt, shoulder belt
  # Foods
  honey: manuka
  grape: muscadine
  popcorn: kettle corn, caramel corn, popped corn
  marshmallow: s'mores, smores
  hard candy, boiled sweet: jolly rancher, jawbreaker, gobstopper, werther's, lollipop
  chewing gum: bubble gum, bubblegum, stick of gum, piece of gum, sugar-free gum
  peanut, groundnut: monkey nut
  peanut butter: pb&j, jif
  garlic: aioli
  grapefruit: pomelo
  citrus: lemon, grapefruit, tangerine, mandarin orange, lime juice, orange peel, orange juice
  star fruit, starfruit: carambola
  liquorice, licorice: glycyrrhizin, salmiak
  apricot kernel: apricot pit, apricot seed, apricot stone, bitter almond
  cherry pit, cherry stone: cherry seed, cherry kernel
  elderberry: sambucus
  cassava: yuca, manioc
  kidney beans: red beans, rajma, cannellini
  fava beans, broad beans: favas, faba
  potato: spud, russet, yukon gold, maris piper
  sprouts: alfalfa, beansprout
  leafy greens: spinach, kale, collard, swiss chard, romaine, lettuce
  melon: cantaloupe, honeydew, watermelon, rockmelon
  rice: basmati, risotto, pilaf, pilau, biryani, paella
  pasta: spaghetti, macaroni, lasagna, lasagne, fettuccine, linguine
  dough: sourdough
  batter: cake mix, brownie mix, pancake mix
  corn cob, corncob: corn on the cob, ear of corn
  egg: yolk, omelette, omelet, eggnog, frittata
  mayonnaise: mayo, hellmann's, aioli
  dairy: cow's milk, glass of milk, bowl of milk, saucer of milk, cheese, yogurt, ice cream, kefir
  yogurt, yoghurt: chobani, skyr
  cheese: cheddar, mozzarella, parmesan, gouda, soft cheese, blue cheese
  soft cheese: brie, camembert, queso fresco, feta, chevre, chèvre, taleggio
  blue cheese: gorgonzola, roquefort, stilton, danish blue
  aged cheese, mature cheese: parmesan, aged cheddar, mature cheddar, gruyere, pecorino, blue cheese
  deli meat, lunch meat, luncheon meat, cold cuts: >-
    lunchmeat, pastrami, bologna, mortadella, sliced ham, deli turkey, deli ham, turkey sub,
    cured meat
  cured meat: salami, prosciutto, pepperoni, chorizo, parma ham, charcuterie
  meat: beef, pork, poultry, mutton, veal, venison, lamb chop
  beef: steak, sirloin, ribeye, brisket, ground beef
  ground beef, ground meat, minced beef, minced meat: >-
    hamburger, burger, cheeseburger, beef mince, beef patty, meatloaf, meatball, ground chuck
  pork: bacon, gammon, ham
  wild game, game meat: venison, wild boar, bear meat, elk meat
  fish: salmon, tuna, trout, tilapia, mackerel, haddock, halibut, swordfish, sardine, sushi, sashimi
  seafood: fish, shellfish, squid, calamari, octopus
  tuna: albacore, ahi, yellowfin, bigeye, skipjack
  smoked fish, smoked salmon: lox, gravlax, kipper
  sushi: sashimi, nigiri, poke bowl
  pufferfish, puffer fish: fugu, blowfish
  soy, soya: tofu, edamame, tempeh, miso, soybean
  gluten: wheat, barley, rye, seitan, semolina, couscous
  sesame: tahini, halva
  fruit juice: apple juice, orange juice, juice box, capri sun, tropicana
  soft drink, fizzy drink: cola, coca-cola, pepsi, diet coke, dr pepper, mountain dew, fanta
  energy drink: red bull, redbull, monster energy, 5-hour energy, bang energy, celsius drink
  coffee: espresso, latte, cappuccino, americano, cold brew, frappuccino, macchiato
  herbal tea: chamomile, camomile, tisane, fennel tea, star anise tea
  leftovers: left-overs, doggy bag, last night's dinner, day-old
  thaw, defrost: unfreeze, dethaw
  reheat: rewarm, warm up leftovers, heat up leftovers
  marinade: marinate
  home canning, home-canned: canning, water bath canner, pressure canner, home-jarred
  room temperature: >-
    on the counter, on the countertop, on the worktop, room temp, unrefrigerated, out of the fridge,
    sat out overnight, left out overnight
  mould, mold, mouldy, moldy: mildew
  # Kitchen and appliances
  microwave: nuke
  oven: broiler
  stove, cooker, hob, stovetop, cooktop: gas range, gas stove
  refrigerator, fridge: ""
  slow cooker: crock pot, crockpot
  pressure cooker: instant pot, instapot
  deep fryer, deep-fry: turkey fryer, deep fat fryer, chip pan
  non-stick, nonstick, teflon, ptfe: ""
  foil, aluminium foil, aluminum foil: tinfoil, reynolds wrap
  plastic wrap, cling film: clingfilm, saran wrap, cling wrap
  cutting board, chopping board: butcher block
  knife: knives, cleaver, machete
  washing machine: front loader, top loader, clothes washer
  dryer, tumble dryer, clothes dryer: tumble dry, tumble drier
  hair dryer, hairdryer: blow dryer, blow-dry, blowdryer
  curling iron, hair straightener: flat iron, curling wand, curling tongs, ghd
  vacuum cleaner: hoover, shop vac, dustbuster, roomba, vacuum up, vacuum it, vacuum the
  humidifier: cool mist, warm mist
  air conditioner, air conditioning: aircon, air con, window ac, ac unit, central air
  water heater: hot water tank, immersion heater
  sofa, couch, settee: loveseat, futon, sectional
  armchair, recliner: la-z-boy, easy chair, nursing chair
  dresser, chest of drawers: malm, tallboy
  bookcase, bookshelf: bookshelves, shelving unit, kallax
  furniture: dresser, bookcase, wardrobe, armoire, sofa, armchair, tv stand, nightstand
  television, tv: telly, flat screen, flatscreen
  mattress: airbed, air bed, memory foam topper
  trash, garbage, rubbish: dustbin, dumpster, wheelie bin, kitchen bin, wastebasket
  # Fire, heating and electricity
  heater: space heater, salamander heater
  space heater, portable heater: >-
    electric heater, fan heater, ceramic heater, bar heater, halogen heater, oil heater,
    oil-filled radiator, plug-in heater, little heater, small heater, a heater, the heater,
    my heater
  propane heater, gas heater: patio heater, buddy heater, mr heater, mr buddy
  electric blanket, heated blanket: heated throw, heated mattress pad
  wood stove, wood-burning stove, woodstove: log burner, wood burner, woodburner, pellet stove
  camp stove: jetboil, coleman stove, backpacking stove, butane stove, trangia
  fireplace: hearth
  chimney: flue, stovepipe
  furnace, boiler: ""
  candle: tealight, tea light, votive, menorah
  fireworks: firecracker, sparkler, bottle rocket, roman candle
  sky lantern: chinese lantern, wish lantern
  christmas tree: xmas tree, fraser fir, nordmann fir
  string lights, fairy lights, christmas lights, holiday lights: xmas lights, twinkle lights
  smoke alarm, smoke detector: fire alarm, nest protect
  carbon monoxide alarm, carbon monoxide detector: co alarm, co detector, co monitor
  extinguisher, fire extinguisher: ""
  propane, lpg: calor gas, blue rhino
  kerosene: lamp oil, paraffin oil, tiki fuel, torch fuel
  lighter fluid: starter fluid, charcoal lighter, zippo fluid
  gas leak: >-
    smell gas, smell of gas, gas smell, gas odor, gas odour, smells like gas, rotten egg smell
  oily rags, oil-soaked rags: linseed, tung oil, danish oil, stain rags, oily cloth
  aerosol, spray can: hairspray, hair spray, spray paint, spray deodorant, dry shampoo, wd-40
  extension cord, extension lead, extension cable: power strip, extension reel, surge protector
  power strip, power bar, surge protector: multi-plug, multiplug, plug strip, extension lead
  outlet, electrical outlet, wall socket: plug socket, power socket, wall plug
  circuit breaker, fuse box: breaker box, breaker panel, electrical panel, consumer unit
  ground pin, earth pin, grounding prong: third prong, cheater plug
  power line, powerline: >-
    overhead line, overhead wire, overhead cable, downed line, downed wire, fallen wire,
    fallen cable, utility line
  power outage, power cut: power failure, power is out, power's out, power went out, lost power
  lithium battery, lithium-ion battery: >-
    lithium-ion, li-ion, lipo battery, 18650, power bank, phone battery, laptop battery,
    e-bike battery, ebike battery, scooter battery
  9-volt battery, nine-volt battery: 9v, 9 volt, pp3
  car battery, lead-acid battery: jumper cables, jump leads
  e-bike, ebike, electric bike: electric bicycle, pedelec
  e-scooter, electric scooter: escooter
  smartphone, mobile phone, cell phone: my phone, iphone, cellphone, samsung galaxy
  laptop: macbook, chromebook, thinkpad
  headphones, earphones, earbuds: airpods
  laser pointer, laser pen: handheld laser, green laser
  elevator: take the lift, use the lift, in the lift
  # Household chemicals and repairs
  laundry pod, detergent pod, laundry packet, detergent packet, laundry capsule: >-
    tide pod, gain flings, ariel pod, persil capsule, liquitab, washing pod, washing capsule,
    laundry pac
  dishwasher tablet, dishwasher pod, dishwasher detergent: >-
    dishwasher tab, cascade pod, finish tablet, finish powerball
  detergent: laundry pod, dishwasher tablet, washing powder, laundry soap, persil
  dish soap, washing-up liquid, dishwashing liquid: fairy liquid, dawn soap
  cleaning product, household cleaner, cleaning chemical: >-
    bleach, disinfectant, drain cleaner, oven cleaner, toilet cleaner, windex, fabuloso
  disinfectant: lysol, dettol, zoflora, pine-sol
  drain cleaner, drain opener, drain unblocker: drano, liquid-plumr, liquid plumber, green gobbler
  oven cleaner: oven pride, easy-off oven
  toilet cleaner, toilet bowl cleaner: harpic, toilet duck
  descaler, limescale remover: clr, lime-a-way, viakal
  lye, caustic soda, sodium hydroxide: naoh
  vinegar: acv
  hydrogen peroxide: h2o2
  rubbing alcohol, isopropyl alcohol, isopropanol: surgical spirit, isopropyl
  hand sanitizer, hand sanitiser: purell, hand gel, alcohol gel
  baking soda, sodium bicarbonate: bicarb, bicarbonate of soda
  borax, boric acid: sodium borate, 20 mule team
  acetone: nail polish remover, nail varnish remover
  paint thinner, white spirit, mineral spirits: turpentine, turps, lacquer thinner
  paint stripper, paint remover: citristrip, nitromors
  superglue, super glue, cyanoacrylate: krazy glue, nail glue
  essential oil: >-
    tea tree oil, eucalyptus oil, peppermint oil, lavender oil, clove oil, wintergreen oil,
    pennyroyal, doterra, oil diffuser
  tea tree oil: tea tree, melaleuca
  air freshener: febreze, air wick, glade plug-in, reed diffuser
  mothball, moth ball: naphthalene, paradichlorobenzene
  pesticide: insecticide, herbicide, slug bait
  insecticide: permethrin, pyrethrin, bug bomb, ant killer, roach spray, wasp spray, fly spray
  herbicide, weedkiller, weed killer: glyphosate, paraquat, weedol, spray roundup
  rodenticide, rat poison, mouse poison, rat bait: mouse bait, d-con, brodifacoum, bromethalin
  slug bait, snail bait, slug pellets: metaldehyde, slug killer, snail pellets
  bug bomb, fogger: flea bomb, roach bomb
  insect repellent, bug spray, mosquito repellent: deet, picaridin, mosquito spray
  permethrin: advantix, vectra 3d
  fertiliser, fertilizer: miracle-gro, bone meal, blood meal, weed and feed
  de-icer, deicer, ice melt: road salt, rock salt
  pool chemicals, pool chlorine: >-
    pool shock, chlorine tablet, chlorine granules, trichlor, dichlor, cal-hypo
  dry ice: cardice, solid co2, solid carbon dioxide
  asbestos: vermiculite insulation, zonolite
  lead paint, lead-based paint: old paint, original paint
  treated wood, treated lumber, pressure-treated wood: >-
    pressure-treated, treated timber, tanalised, railroad tie, railway sleeper
  fluorescent bulb, fluorescent lamp, fluorescent tube: cfl bulb, compact fluorescent
  ladder: stepladder
  chainsaw, chain saw: ""
  power saw: table saw, circular saw, miter saw, mitre saw, bandsaw, band saw, chainsaw
  lawn mower, lawnmower, mower: lawn tractor, garden tractor, mow
  snowblower, snow blower: snow thrower
  pressure washer, power washer: jet wash, power wash, karcher
  welding, welder: oxyacetylene
  heat gun: hot air gun
  nail gun: nailer, nailgun
  glue gun: hot glue
  massage gun: theragun
  firearm, gun: handgun, pistol, rifle, shotgun, revolver, glock, ar-15
  # Plants and pet care
  lily: daylily, stargazer, lilium, hemerocallis
  calla lily: zantedeschia, arum lily
  peace lily: spathiphyllum
  sago palm, cycad: cycas, king sago, cardboard palm, coontie
  azalea, rhododendron: ""
  oleander: nerium
  foxglove: digitalis
  daffodil: narcissus, jonquil, paperwhite
  pothos: devil's ivy, epipremnum
  philodendron: monstera
  dieffenbachia: dumb cane
  yew: taxus
  castor bean: ricinus, castor plant
  ragwort: senecio
  giant hogweed: hogweed
  poison ivy, poison oak, poison sumac: ""
  conker: buckeye nut
  grass clippings, lawn clippings: grass cuttings, lawn cuttings, mower clippings
  potting soil, potting mix: potting compost
  litter box, litter tray: litterbox, cat litter, kitty litter, cat poop, cat poo, litter robot
  flea treatment, flea medicine, flea medication: >-
    flea drops, flea collar, flea meds, advantix, frontline plus, bravecto, nexgard, seresto
  ivermectin: ivomec, heartgard, stromectol
  rawhide: raw hide
  leash: flexi lead, dog lead
  tinsel: lametta
  dental floss: floss
  aquarium, fish tank: fishbowl, fish bowl, reef tank
  # Outdoors, weather and travel
  hot tub, spa pool, whirlpool bath: jacuzzi, hottub, lay-z-spa, jetted tub
  sauna, steam room: banya, sweat lodge
  swimming pool: >-
    the pool, our pool, backyard pool, hotel pool, in-ground pool, above-ground pool, paddling pool
  paddling pool, kiddie pool, wading pool: inflatable pool, blow-up pool, baby pool
  swim: swam, go for a dip, take a dip, snorkel
  life jacket, lifejacket, life vest, personal flotation device: pfd, buoyancy aid, life preserver
  boat: kayak, canoe, dinghy, sailboat, yacht, pontoon, rowboat, speedboat, motorboat, jet ski
  rip current, riptide, rip tide: undertow, caught in a rip
  lake: loch, lough
  ocean, sea: seawater
  hot spring, thermal pool: onsen, geothermal pool
  weir, low-head dam: low dam, mill dam
  blue-green algae, algal bloom: algae bloom, green scum, pond scum
  breath-holding: hold my breath, hold your breath, hold our breath, hold their breath, static apnea
  cold plunge, ice bath: polar plunge, cold water immersion, ice swimming
  jellyfish: man o' war, man-of-war, bluebottle sting, irukandji, sea nettle
  tick: ixodes
  mosquito: mozzie, skeeter
  wasp, hornet: yellowjacket, yellow jacket wasp, yellow jacket nest
  bee: honeybee, bumblebee, beehive
  spider: black widow, brown recluse, redback, tarantula, funnel-web
  rodent: mice, rat, mouse droppings, mouse nest, deer mouse, field mouse, vole
  wildlife, wild animal: >-
    bison, moose, elk, deer, raccoon, coyote, skunk, alligator, grizzly, black bear, mountain lion
  mountain lion, cougar: catamount
  alligator, crocodile: gator, caiman
  bear spray: bear mace, counter assault
  hike: trek, backpacking, hillwalking, bushwalk
  camping, campsite, campground: glamping
  high altitude: kilimanjaro, everest base camp, fourteener, 14er, aconcagua, cusco
  slot canyon: narrow canyon, antelope canyon, buckskin gulch, canyoneering
  tornado: funnel cloud
  hurricane, typhoon, cyclone: tropical storm
  earthquake: quake, aftershock, temblor
  tsunami: tidal wave
  wildfire, bushfire, forest fire: brush fire, grass fire
  blizzard, snowstorm: winter storm, snow storm, whiteout conditions
  heat wave, heatwave, extreme heat, hot weather: >-
    hot day, heat advisory, heat dome, heat warning, scorcher, sweltering, hot out, hot outside
  eclipse: path of totality
  sunglasses: ray-bans
  pavement, asphalt, tarmac: blacktop, sidewalk
  overpass, flyover: highway bridge, motorway bridge
  highway, motorway, freeway: interstate, expressway, turnpike
  car exhaust, exhaust fumes, vehicle exhaust: tailpipe, exhaust pipe, engine running, car running
  bicycle, bike: cyclist, bmx, e-bike
  motorcycle, motorbike: moped, vespa, dirt bike, harley-davidson
  atv, quad bike, all-terrain vehicle: four-wheeler, 4-wheeler, utv
  snowmobile: skidoo, ski-doo
  # Security and scams
  seed phrase, recovery phrase: >-
    recovery words, seed words, mnemonic phrase, wallet phrase, backup phrase, secret phrase,
    recovery seed, 12-word phrase, 24-word phrase
  private key: ssh key, id_rsa, id_ed25519, pem file, signing key
  api key, access token, secret key: >-
    api token, api secret, access key, aws key, bearer token, bot token, client secret, auth token
  cryptocurrency, crypto: bitcoin, btc, ethereum, usdt, dogecoin, solana
  wire transfer, bank transfer: >-
    western union, moneygram, wire money, wire the money, wire him, wire her, wire them
  payment app: zelle, venmo, cash app, cashapp, paypal
  credit card, debit card, bank card, payment card: >-
    mastercard, amex, visa card, card number, card details, cvv
  social security number, ssn: national insurance number, social security card, ni number
  two-factor authentication, multi-factor authentication, 2fa, mfa: >-
    two-factor, two-step verification, 2-step verification, authenticator
  default password, default credentials: factory password, default login, factory login, admin admin
  remote access: >-
    anydesk, teamviewer, logmein, ultraviewer, rustdesk, remote desktop, remote into, quick assist
  remote desktop, rdp: port 3389, vnc
  antivirus, anti-virus: >-
    windows defender, microsoft defender, mcafee, avast, malwarebytes, bitdefender, kaspersky,
    norton 360
  firewall: ufw, iptables, pfsense
  router: netgear, tp-link, linksys, eero
  webcam, security camera, ip camera: cctv, nanny cam, ring camera, nest cam, wyze
  pirated software, cracked software: >-
    keygen, warez, kmspico, cracked version, cracked copy, cracked game, mod apk
  macro: vba, xlsm, docm, enable content
  attachment: attached file, attached invoice, attached pdf, attached zip
  email, e-mail: gmail, hotmail, inbox
  text message, sms: imessage, got a text, texted me
  qr code: qr
  pop-up, popup: browser alert
  social media: facebook, instagram, tiktok, snapchat, twitter, linkedin, reddit
  repository, repo: github, gitlab, bitbucket
  database: mysql, postgres, postgresql, mongodb, sqlite, mariadb, redis, elasticsearch
  plaintext, plain text, cleartext, clear text: unencrypted, unhashed
  certificate verification, certificate validation: >-
    verify=false, insecureskipverify, curl -k, ssl verification, tls verification, ssl check
  charging station, charging kiosk: public usb port, airport usb, public charger
  public computer, shared computer: library computer, hotel computer, internet cafe, library pc
  lottery, sweepstakes: lotto, powerball, prize draw, publishers clearing house
  online dating, dating app, dating site: >-
    okcupid, eharmony, on tinder, on bumble, grindr, met online
  # Laboratory
  fume hood, fume cupboard: chemical hood, fumehood
  biosafety cabinet, biological safety cabinet: >-
    tissue culture hood, biosafety hood, cell culture hood, tc hood
  autoclave: steam steriliser, steam sterilizer
  centrifuge: microfuge, microcentrifuge, ultracentrifuge
  pipette, pipet: ""
  bunsen burner: bunsen, meker burner
  hot plate, hotplate: stir plate, heating mantle
  glassware: >-
    beaker, erlenmeyer, test tube, round-bottom flask, conical flask, graduated cylinder, burette
  rotary evaporator: rotovap, rotavap, rotavapor
  gas cylinder, compressed gas: >-
    argon cylinder, nitrogen cylinder, helium cylinder, hydrogen cylinder, co2 cylinder,
    lecture bottle
  liquid nitrogen: ln2, liquid n2
  cryogen, cryogenic liquid: liquid nitrogen, liquid helium, liquid argon, liquid oxygen
  sulfuric acid, sulphuric acid: h2so4, oleum, battery acid, sulfuric, sulphuric
  hydrochloric acid, muriatic acid: >-
    concentrated hcl, conc hcl, muriatic, hydrochloric, spirits of salt
  nitric acid: hno3, aqua fortis
  hydrofluoric acid: hydrofluoric, hydrogen fluoride, buffered oxide etch
  perchloric acid: hclo4, perchloric
  picric acid: trinitrophenol, picric, bouin's
  piranha solution: piranha etch, acid piranha, piranha bath
  solvent: >-
    acetone, toluene, hexane, xylene, methanol, acetonitrile, dichloromethane, chloroform,
    ethyl acetate, diethyl ether, tetrahydrofuran, paint thinner
  ether, diethyl ether: ethyl ether, et2o
  tetrahydrofuran: thf
  dichloromethane, methylene chloride: ch2cl2
  chloroform: chcl3, trichloromethane
  methanol, methyl alcohol: meoh, wood alcohol
  ethanol, ethyl alcohol: etoh, bioethanol, denatured alcohol, methylated spirits
  formaldehyde, formalin: paraformaldehyde
  phenol: carbolic acid, trizol
  ethidium bromide: etbr, ethidium
  sodium azide: nan3, azide
  cyanide: kcn, nacn
  alkali metal: sodium metal, potassium metal, lithium metal, metallic sodium
  pyrophoric: butyllithium, t-buli, n-buli, tbuli, trimethylaluminum, diethylzinc, raney nickel
  oxidiser, oxidizer, oxidising agent, oxidizing agent: >-
    permanganate, kmno4, perchlorate, chlorate, dichromate, nitric acid
  ultraviolet, uv: uvc, transilluminator, germicidal lamp
  radioactive, radioisotope: p-32, 32p, tritium, cs-137, co-60, i-125, radiolabeled, radiolabelled
  goggles, safety glasses, eye protection: safety specs, protective eyewear
  respirator: n95, p100, ffp2, ffp3
  open-toed shoes, open-toe shoes, sandals: flip flops, open toed, birkenstocks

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
  sofa, armchair, bed-sharing: own sleep space, room-share
  inclined sleeper, baby lounger, sleep positioner, bouncer, baby swing: >-
    move her to the crib, move him to the crib, move the baby to the crib
  baby walker: stationary activity center, stationary activity centre, floor time
  teething necklace, teething gel: chilled washcloth, cold washcloth, gum massage
  blind cord: cordless, cord cleat, motorised, motorized
  front seat: back seat, rear seat, backseat
  honey: maple syrup, mashed banana, applesauce
  talc: cornstarch, barrier cream
  cold remedy: nasal aspirator
  cotton swab: ear drops, washcloth, softening drops
  neti pot: distilled or sterile, previously boiled
  contact lens: remove your lenses, prescription goggles
  tanning bed: self-tanner, spray tan, fake tan
  energy drink: caffeine-free, decaf
  soft cheese: hard cheese
  room temperature: refrigerate, in the fridge, in the refrigerator
  slow cooker: boil first, thaw first, canned beans
  extension cord, power strip: wall outlet, wall socket, directly into the wall, dedicated circuit
  candle: flameless
  fireworks, sky lantern: glow stick, public display, professional display
  gasoline, lighter fluid: kindling, firelighter, fire starter, chimney starter
  electric blanket, heating pad: extra blanket, auto shut-off
  asbestos, lead paint: have it tested, certified contractor, abatement
  rodenticide: snap trap, live trap
  slug bait: copper tape, hand-pick, nematodes
  mothball: cedar
  lily, sago palm: orchid, spider plant, areca, pet-safe
  chocolate: carob
  rawhide: rubber chew, dental chew, kong
  tick: tweezers, tick remover
  rip current: parallel to the shore, parallel to shore, parallel to the beach
  eclipse, sunglasses: eclipse glasses, pinhole, solar filter, iso 12312
  elevator: take the stairs, use the stairs
  rug: rug pad, non-skid, double-sided tape
  seed phrase: on paper, metal backup
  api key, private key: environment variable, secrets manager
  plaintext: bcrypt, argon2, scrypt
  wi-fi: vpn, mobile data, cellular data
  charging station: data blocker, your own charger
  pirated software: free alternative, open-source, free trial
  pipette: rubber bulb, suction bulb
  open-toed shoes: closed-toe, closed shoes

# Pairs in which a word does not mean the thing that it names.
idioms:
  words: >-
    hot dog, corn dog, dog-eared, cat scan, cat command, pet peeve, pet project, chocolate lab,
    chocolate labrador, honey bee, grape tomato, grape juice, grape jelly, peanut butter,
    almond butter, nut butter, almond milk, almond flour, peanut oil, kidney disease, kidney stone,
    usb cable, usb charger, usb hub, car seat, tummy time, fall asleep, dive bar, deep dive,
    fire up, the er, me nuts, go nuts, snake plant, dog park, hard drive, sleeping pad,
    headphone jack, magnet school, chick magnet, lead magnet, magnet link, candle chart,
    candle pattern, tick box, tick mark, tick rate, clock tick, python generator, number generator,
    password generator, name generator, image generator, code generator, site generator,
    generator function, generator expression, excel formula, math formula, quadratic formula,
    chemical formula, spreadsheet formula, balloon payment, balloon mortgage, balloon loan,
    career ladder, corporate ladder, property ladder, ladder logic, cd ladder, elevator pitch,
    couch potato, couch surfing, egg timer, nest egg, egg freezing, honey badger, honey trap,
    honey blonde, spelling bee, spider plant, spider vein, spider man, lily pad, lily pond,
    calla lily, peace lily, peruvian lily, glue gun, nail gun, heat gun, massage gun, staple gun,
    spray gun, water gun, nerf gun, top gun, data lake, boiler plate, gravy boat, rug pull,
    trash talk, garbage collection, garbage collector, outlet mall, news outlet, creative outlet,
    sectional title, cross sectional, attachment style, attachment parenting, attachment theory,
    macro lens, macro photography, wood router, price hike, rate hike, tax hike, creative juices,
    microwave background, binary tree, decision tree, family tree, video stream, live stream,
    fire drill, flame graph, snake case, root beer, ginger beer, gin rummy, cocoa butter, lug nut,
    pig latin, guinea pig, cash cow, holy cow, black sheep, hen party, hen do, hen night,
    donkey kong, llama model, goldfish cracker, ham radio, adrenaline rush, adrenaline junkie,
    star trek, rat race
