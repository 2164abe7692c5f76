"""What abbreviations and symbols stand for."""

from voxcheck.tasks.words.normaliser.rule import table

ANYWHERE = table("""
    mr: mister; mrs: missus|missis|misses; ms: miz|miss|mizz; dr: doctor|drive; drs: doctors;
    prof: professor; st: street|saint; jr: junior; sr: senior; sgt: sergeant; capt: captain;
    lt: lieutenant; gov: governor; pres: president; esq: esquire; mt: mount|mountain;
    ave av: avenue; rd: road; blvd: boulevard; ln: lane; ct: court; pl: place; sq: square;
    hwy: highway; pkwy: parkway; ter terr: terrace; cir: circle; rte: route; ft: fort|feet|foot;
    apt: apartment; ste: suite; bldg: building; rm: room; fl: floor; dept: department;
    inc: incorporated|ink; ltd: limited; corp: corporation; co: company|county; bros: brothers;
    univ: university; assn: association; govt: government; intl: international; mgr: manager;
    etc: et cetera|etcetera; vs: versus; approx: approximately; appt: appointment; acct: account;
    ext: extension; tel: telephone; ref: reference; qty: quantity; amt: amount; avg: average;
    misc: miscellaneous; vol: volume; ch: chapter; pp: pages; pg: page; attn: attention;
    asap: as soon as possible; mph: miles (per|an) hour; km: kilometers|kilometer;
    kg: kilograms|kilogram; lb lbs: pounds|pound; oz: ounces|ounce; hr hrs: hours|hour;
    min mins: minutes|minute|minimum; mo: month; yr: year; wk: week;
    jan: january; feb: february; apr: april; jun: june; jul: july; aug: august;
    sep sept: september; oct: october; nov: november; dec: december; mon: monday;
    tue tues: tuesday; thu thur thurs: thursday; fri: friday
""")
CAPITALISED = table("""
    Mar: march; Wed: wednesday; Sat: saturday; Sun: sunday; Gen: general; Col: colonel;
    Sen: senator; Rep: representative; Rev: reverend; Hon: honorable; Fig: figure; Est: established;
    N: north; S: south; E: east; W: west; NE: northeast|north east|nebraska;
    NW: northwest|north west; SE: southeast|south east; SW: southwest|south west;
    AL: alabama; AK: alaska; AZ: arizona; AR: arkansas; CA: california; CO: colorado;
    CT: connecticut; DE: delaware; FL: florida; GA: georgia; HI: hawaii; ID: idaho; IL: illinois;
    IN: indiana; IA: iowa; KS: kansas; KY: kentucky; LA: louisiana; ME: maine; MD: maryland;
    MA: massachusetts; MI: michigan; MN: minnesota; MS: mississippi; MO: missouri; MT: montana;
    NV: nevada; NH: new hampshire; NJ: new jersey; NM: new mexico; NY: new york;
    NC: north carolina; ND: north dakota; OH: ohio; OK: oklahoma; OR: oregon; PA: pennsylvania;
    RI: rhode island; SC: south carolina; SD: south dakota; TN: tennessee; TX: texas; UT: utah;
    VT: vermont; VA: virginia; WA: washington; WV: west virginia; WI: wisconsin; WY: wyoming
""")
"""Those that are also ordinary words or letters, unless written just so."""
DOTTED = table("eg: for example; ie: that is; am: in the morning; pm: in the (afternoon|evening)")
BEFORE_NUMBERS = table("no: number; nos: numbers; p: page; v: version; x: extension|by|times")
SYMBOLS = table("""
    %: percent; &: and; @: at; +: plus; =: equals|equal to|is; ×: times|by|x; ÷: divided by;
    ±: plus or minus; °: degrees|degree; §: section; $: dollars|dollar; £: pounds|pound;
    €: euros|euro; ¥: yen|yuan; ₹: rupees|rupee; ¢: cents|cent;
    /: |slash|forward slash|~(per|or|a); _: |underscore; \\: |backslash;
    <: less than|under; >: greater than|more than|over; ≤: less than or equal to;
    ≥: greater than or equal to; ~: |about|approximately
""")  # noqa: RUF001
KEYS = table("#: (pound|hash|number) [sign]|hashtag|sharp|square; *: star|asterisk|times")
