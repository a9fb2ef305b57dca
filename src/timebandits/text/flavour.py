"""The line in italics at the foot of each card."""

from typing import Final

from timebandits.engine import CARDS, Card


def flavour(card: Card) -> str:
    """Empty for a new card whose designer wrote none."""
    return card.flavour or FLAVOUR.get(published_name(card), "")


def published_name(card: Card) -> str:
    """The card whose picture and line this one has, unless it has its own; empty for a new one."""
    return card.name if card in CARDS else card.original


FLAVOUR: Final = {
    # Characters
    "Kevin": "The only one who did the reading.",
    "Fidgit": "Sure he packed it. Somewhere.",
    "Randall": "Why take one when it has a twin?",
    "Strutter": "Has an answer. Bills by the hour.",
    "Og": "Carries anything but a conversation.",
    "Wally": "One eye on the loot. It is all he has.",
    "Vermin": "The laces are the best part.",
    "Horseflesh": "Nobody has dared to ask about the hat.",
    "Quixotic Dreamer": "Windmills: nine. Dreamer: undaunted.",
    "Unnamed Dwarf": "He did say. Nobody was listening.",
    # Travel
    "Time Holes": "Something has been nibbling Tuesday.",
    "Time Portals": "Please close the century behind you.",
    "Fantastic Journey": "The brochure left out the landing.",
    "Mad Scheme": "Step one: light it. There is no step two.",
    "Time Travel": "It flies, so you may as well hang on.",
    "Jump Thru Time": "Look before you leap year.",
    "Plot Next Jump": "Left at the Romans, then straight on.",
    "Travel Time Line": "The 1066 is running nine centuries late.",
    "Map of Creation": "First edition. Some seas still wet.",
    "Space Time Continuum": "It sags a little in the middle.",
    "Hasty Retreat": "We are advancing on yesterday.",
    "Traipse Thru Time": "No hurry. It has already happened.",
    "Map of the Universe": "You are here. Also here, and were here.",
    "Cross Century Crime Spree": "Wanted since next Thursday.",
    # Gods
    "Manifestation": "The shrubbery would like a word.",
    "The Creator": "Made all this, and kept the receipts.",
    "Supreme Being": "Not angry. Infinitely disappointed.",
    "Enormous Floating Head": "No body to blame but you.",
    # Locations
    "Napoleonic Italy": "It was straight before the cannon came.",
    "Sherwood Forest": "Look poor until you are past the oak.",
    "Mycenaean Greece": "Do look this gift horse in the mouth.",
    "The Titanic": "No need to book the return.",
    "Fortress of Ultimate Darkness": "Deceptively spacious. Faces north.",
    "The Far Future": "Where your pocket fluff is an antique.",
    "The Wild West": "Nothing is open but the range.",
    "Ancient Egypt": "They tried to take it with them.",
    "Medieval France": "Fine cheese, lately poured from above.",
    "Modern London": "You wait an age, then three ages come.",
    "WWII Europe": "Lights out, heads down, move along.",
    # Treasures
    "Works of Art": "Careful. She is not dry yet.",
    "Fine Wine": "Aged four hundred years since lunch.",
    "Gold Bullion": "Steal with your knees, not your back.",
    "Priceless Treasures": "No price tag, so it must be free.",
    "Shiny Baubles": "Nine out of ten magpies agree.",
    "Precious Metals": "Melts in the pot, then in the crowd.",
    "Museum Pieces": "Technically, we stole it first.",
    "Untold Riches": "And let us keep it that way.",
    "Kings Ransom": "They paid double for us to keep him.",
    "Plunder History": "So that is why it is all in ruins.",
    # Allies
    "Agamemnon": "Happy to help. In no rush to get home.",
    "Cowboys": "Easily roped in.",
    "Tank": "Has right of way in every century.",
    "Spaceship": "Comes in peace. Leaves in a hurry.",
    "Knights": "At your service, after an hour to dress.",
    "Archers": "They make their point from a distance.",
    "Firefighters": "Infernal or not, it still goes out.",
    # Talk
    "Con Artist": "The pea retired years ago.",
    "Song & Dance Routine": "Step, kick, smile, edge towards the door.",
    "Gift of Gab": "They surrendered to make it stop.",
    # Foes
    "Source of All Evil": "Accept no substitutes.",
    "Spider Women": "Do stick around.",
    "Ogres": "They love people. Lightly salted.",
    "Forest of Hands": "Mostly palms.",
    "Minotaur": "Nobody ever gave him the map either.",
    "Minions of Evil": "Unpaid, but it is good experience.",
    "Bandits": "No professional courtesy at all.",
    "Soldiers": "Their orders do not mention you leaving.",
    "Pure Evil": "No added sweeteners.",
    "Bull Skull Guardians": "Your name is not on the list.",
    "Agents of Evil": "They take fifteen per cent of your soul.",
    # Delays
    "Suppressed Imagination": "Once upon a time is quite enough.",
    "Hanging Cages": "Airy rooms with a view straight down.",
    "Stone Maze": "We have passed that skeleton twice.",
    "Lost at Sea": "At least the fin knows where it is going.",
    "Held Captive": "Tied up at the moment. And the next.",
    "Invisible Wall": "Best found at a walking pace.",
    "Stranded on Giants Head": "Whatever you do, do not make him nod.",
    # Solutions
    "Freed Imagination": "Last seen leaving by the margin.",
    "Childs Point of View": "Has anyone tried the handle?",
    "Ingenuity": "Two cogs, one sock and no questions.",
    "Luck": "Afterwards we shall call it the plan.",
    "Wit": "The one blade they never search you for.",
    "Determination": "The mountain will tire first.",
    # Legends
    "Robin Hood": "Your donation has already been received.",
    "Napoleon": "Expects a little something from everyone.",
    "Clytemnestra": "Take both. One of them is fine.",
    "Pansy": "Engaged since the twelfth century.",
    "Vincent": "At his best when it cannot get worse.",
    "Winston": "Terrifying, once his chest clears up.",
    "Mrs Ogre": "You must stay for dinner. As dinner.",
    "Benson": "Demoted to dog. Never been happier.",
    "Through the Wardrobe": "Past the coats, then mind the horse.",
    "The Ogre's Sneeze": "Gale warning. Bless you.",
    "Kevin's Bedroom": "Lights out at eight. Knights out at nine.",
    "Castiglione": "The siege will resume after the interval.",
    "Desert of Bones": "Everyone who comes here stays.",
    "Kevin's Snapshots": "Troy, slightly out of focus.",
    "Titanic Champagne": "More ice is on its way.",
    "Golden Hand": "Second-hand, strictly speaking.",
    "Mask of Mycenae": "He will not be needing the face.",
    "The Most Fabulous Object": "Does both sides at once.",
}
