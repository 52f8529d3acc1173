// What the screens of a club say, in English. It is loaded with them.
const count = (number: number, thing: string) => `${number} ${thing}${number === 1 ? "" : "s"}`;

export const en = {
  // Making one, and coming in
  whatAClubIs:
    "One permanent, private link for your group: see who is here, challenge each other, and play a round robin that keeps its own table.",
  clubName: "Name of the club",
  createClub: "Create club",
  invitedToClub: "You are invited to a club",
  nameIsShown: "Its members will see this name.",
  noSuchClub: "This link leads to no club",
  noSuchClubDetail:
    "It may be mistyped, or the club may have a new link or be deleted. Ask a member for theirs.",
  cannotJoin: "You cannot join this club",
  notAMember: "You are no longer in this club",
  mayBeOutdated: "Reconnecting… What you see may be out of date.",

  // The link
  invite: "Invite",
  inviteTitle: "Invite people",
  inviteHow: "Whoever opens this link becomes a member. It stays the same.",
  clubLink: "Link to the club",
  scanToJoin: "Scan to join",

  // Members
  members: "Members",
  hereCount: (online: number, all: number) => `${online} of ${all} here`,
  memberCount: (all: number) => count(all, "member"),
  you: "you",
  away: "away",
  organiser: "organiser",
  readyTag: "ready",
  playingTag: "playing",
  tapToChallenge: "Tap a name to challenge them.",
  challenge: (name: string) => `Challenge ${name}`,
  sendChallenge: "Send challenge",
  awayNote: "They are away, and will find the challenge when they come back.",

  // A member who comes back as a stranger
  beenHere: "Been here before, on another device?",
  claimTitle: "Pick your own name",
  claimHow:
    "Once an organiser confirms it, that member’s place and results in this club are yours again. Only members who are away are listed.",
  claimWaits: (name: string) => `An organiser has yet to confirm that you are ${name}.`,
  claimAsks: (newcomer: string, name: string) =>
    `The newcomer “${newcomer}” says that they are ${name}, and asks for that place and its results.`,
  claimRefused: "Your claim was not confirmed.",
  confirm: "Confirm",
  refuse: "Refuse",
  placeMoved: (name: string, organiser: string) =>
    `${name} is back on a new device, as ${organiser} has confirmed.`,

  // The organiser's tools
  thisClub: "This club",
  manageMember: "Rename, remove or make organiser",
  nameInClub: "Name in this club",
  rename: "Rename",
  makeOrganiser: "Make organiser",
  makeOrganiserQuestion: (name: string) => `Make ${name} an organiser?`,
  makeOrganiserDetail: "They can then do all that you can. This cannot be undone.",
  remove: "Remove",
  removeQuestion: (name: string) => `Remove ${name}?`,
  removeDetail:
    "Their results stand. To keep them from coming back as someone new, also replace the link.",
  deleteLine: (name: string) => `Delete this line by ${name}`,
  deleteLineQuestion: "Delete this line?",
  delete: "Delete",
  turnChatOff: "Turn chat off",
  turnChatOn: "Turn chat on",
  chatIsOff: "An organiser has turned the chat off.",
  replaceLink: "Replace the link",
  replaceLinkQuestion: "Replace the club’s link?",
  replaceLinkDetail: "Members stay. The old link and its QR code let nobody else in.",
  deleteClub: "Delete the club",
  deleteClubQuestion: (name: string) => `Delete ${name}?`,
  deleteClubDetail: "Its chat and its tables are deleted for everyone. This cannot be undone.",
  leave: "Leave the club",
  leaveQuestion: (name: string) => `Leave ${name}?`,
  leaveDetail: "Your results stand, and the link lets you in again.",
  roleGoesTo: (name: string) => `${name} becomes the organiser.`,

  // An event
  event: "Round robin",
  whatAnEventIs:
    "Everyone meets everyone once. Players press Ready and are paired at once, so they can come late, pause or leave.",
  startEvent: "Start a round robin",
  start: "Start",
  eventStarted: "A round robin has started.",
  endEvent: "End the round robin",
  endEventQuestion: "End the round robin?",
  endEventDetail: "Nobody else is paired. Games that are under way still count.",
  ready: "Ready",
  pause: "Pause",
  pressReady: "Press Ready, and your game opens by itself. You then have a minute to move.",
  waitingForPairing: "You are ready. Waiting for an opponent…",
  gameUnderWay: "Your game is under way.",
  yetToPlay: (all: number) => `Yet to play (${all}):`,
  metEveryone: "You have met everyone who has played so far.",
  allMet: "Everyone has met.",
  winners: (names: readonly string[]): string =>
    names.length === 1 ? `${names.join()} wins` : `${names.join(", ")} share first place`,
  manyWinners: (all: number) => `${all} players share first place`,
  noResults: "It ended with no results",
  lastGames: "The last games are still being played",
  downloadCsv: "Results as CSV",
  projector: "Projector view",

  // The cross-table
  crossTable: "Cross-table",
  columns: { rank: "Rank", name: "Player", points: "Points", games: "Games", tieBreak: "SB" },
  tieBreaks:
    "Ties are broken by Sonneborn-Berger (SB: the points of those you beat, and half the points of those you drew with), then by wins.",
  cell: (name: string, other: string, score: string) => `${name} against ${other}: ${score}`,

  // Games
  liveGames: "Live games",
  liveCount: (games: number) => count(games, "live game"),
  noLiveGames: "Nobody is playing just now.",
  allGames: (all: number) => `Show all ${all}`,
  decide: "Decide",
  decideHow: "For a game that is stuck. It ends at once.",
  winFor: (name: string) => `${name} wins`,
  voidGame: "Void it, so that they can meet again",
  pastEvents: "Past round robins",
  pastGames: "Past games",
  showTable: "Table",
  older: "Older games",

  // The home page
  yourClubs: "Your clubs",
  nobodyElse: "Nobody else is here",
  eventRunning: "Round robin under way",
};

export type ClubWords = typeof en;
