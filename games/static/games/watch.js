// A page that only follows.
import { follow, followToNextGame } from "./live.js";

follow();
followToNextGame();
