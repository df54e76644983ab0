"""What users get: lexicon files, the run record, exports, the report and the lookup index."""
