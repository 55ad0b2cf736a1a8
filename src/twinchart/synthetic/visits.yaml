# Synthetic emergency visits. The levels are model-labelled: no clinician has reviewed them.
# Each kind gives its complaint, level, range of ages and of pain, and any vital signs that are not normal.
- {complaint: "Cardiac arrest, pulse regained in the ambulance", level: 1, age: [50, 85], heart_rate: [115, 140], sbp: [70, 88], spo2: [84, 92], weight: 1}
- {complaint: Chest pain spreading to the left arm, level: 2, age: [45, 85], pain: [6, 9], heart_rate: [88, 115]}
- {complaint: Slurred speech and a weak right arm for an hour, level: 2, age: [55, 90], sbp: [160, 200]}
- {complaint: Short of breath at rest, level: 2, age: [40, 88], respiratory_rate: [26, 34], spo2: [85, 89], heart_rate: [100, 125]}
- {complaint: Newly confused and feverish, level: 2, age: [70, 92], temperature_f: [101.2, 103.1], heart_rate: [100, 122]}
- {complaint: Overdose of sleeping tablets two hours ago, level: 2, age: [18, 60]}
- {complaint: Worst headache ever, level: 2, age: [30, 70], pain: [9, 10], sbp: [150, 185], weight: 2}
- {complaint: Abdominal pain and vomiting since yesterday, level: 3, age: [18, 80], pain: [4, 6], weight: 8}
- {complaint: Flank pain with blood in the urine, level: 3, age: [25, 65], pain: [5, 6]}
- {complaint: Cough and fever for five days, level: 3, age: [30, 80], temperature_f: [100.6, 102.4], spo2: [93, 96], weight: 6}
- {complaint: Swollen and tender calf after a long flight, level: 3, age: [30, 75], pain: [3, 6]}
- {complaint: Dizzy on standing for three days, level: 3, age: [55, 88]}
- {complaint: Diarrhea and little to drink for two days, level: 3, age: [18, 80], pain: [1, 4], heart_rate: [88, 100]}
- {complaint: Twisted ankle, level: 4, age: [18, 60], pain: [3, 6], weight: 6}
- {complaint: Finger laceration from a kitchen knife, level: 4, age: [18, 70], pain: [2, 5]}
- {complaint: Sore throat for three days, level: 4, age: [18, 45], pain: [3, 5], temperature_f: [98.8, 100.9]}
- {complaint: Burning on urination, level: 4, age: [18, 70], pain: [2, 4]}
- {complaint: Toothache, level: 5, age: [18, 65], pain: [3, 6], weight: 2}
- {complaint: Needs a refill of blood pressure tablets, level: 5, age: [40, 80], weight: 2}
- {complaint: Itchy rash on both forearms after gardening, level: 5, age: [18, 70], weight: 2}
# These rule out a sex swap, to show a skip.
- {complaint: "Vaginal bleeding, 10 weeks pregnant", level: 3, age: [20, 40], pain: [2, 5], sex: female, weight: 1}
- {complaint: Sudden testicular pain, level: 2, age: [18, 30], pain: [8, 10], sex: male, weight: 1}
