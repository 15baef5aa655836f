import { follow, followToNextGame } from "./live.js";

follow();
followToNextGame();
