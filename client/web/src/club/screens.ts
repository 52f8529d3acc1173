// The club screens, which are fetched together when one of them is first shown.
export { ClaimBanner } from "./Claims";
export { ClubScreen } from "./ClubScreen";
export { NewClub } from "./NewClub";
export { YourClubs } from "./YourClubs";
