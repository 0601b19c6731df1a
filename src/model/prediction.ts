export interface Prediction {
  spilledRecords: number;
}
